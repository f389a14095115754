/* A forest plot: a named line for each ratio, with its interval, in percent. */
#pragma once

#include "core/figures/figures.h"
#include "core/stats/stratified.h"

Panel forest_panel(const char *title, MetricId metric);
/* Above those before it. */
void forest_add_line(Arena *arena, Panel *panel, const char *name, Estimate ratio, int style);
void forest_finish(Figure *figure, Panel *panel);
