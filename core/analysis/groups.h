/* Throughput groups: does a result hold on slow and on fast cores alike? */
#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/metrics.h"

/* Sets the group of each included member whose rate is known. */
void groups_assign(const Settings *settings, Scope *scope);

/* The cell's trials that have a group, from the slowest: their rate as x, and that metric as y. */
PointList cell_by_rate(Arena *arena, const Cell *cell, const MetricPoint *reading);
