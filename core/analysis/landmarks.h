/* The coverage that a gain is counted from, and the one that a time is taken to. */
#pragma once

#include "core/analysis/analysis.h"

/* False when --goal or --seed-coverage names a target that the campaign lacks. */
bool landmarks_check(Analysis *analysis, Error *error);
/* Gives the scope its goal, and each cell its seeds' coverage. The horizon and the scales must be settled. */
void landmarks_settle(const Settings *settings, Scope *scope);
/* Says where the seeds' coverage is an estimate, and where there is no goal, if those metrics are compared. */
void landmarks_report(Analysis *analysis, const Scope *scope, MetricId metric);
