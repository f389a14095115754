/* Requests that set a setting, or step it on. */
#pragma once

#include "tui/state/state.h"

/* The first of the list, as far as one can tell before the worker has answered. */
MetricId leading_metric(const Workbench *bench);
/* NULL under --compare. */
const char *wished_baseline(const Workbench *bench);

Performer set_setting, step_setting, lead_metric, next_metric, next_baseline, next_grouping, move_horizon;
