/* What a plan could show, before it has run. */
#pragma once

#include "core/analysis/analysis.h"

/* The fewest trials, in whole batches, with which complete separation would be significant. */
int plan_fewest_trials(const Plan *plan);

typedef struct Foresight {
	double change_pct; /* the least that one config must gain on all targets to be found 80% of the time; unknown for
	                      none */
	double cpu_s_with, cpu_s_without; /* to expect with that change, and with none */
	size_t runs;                      /* that were simulated for each */
} Foresight;

/* Runs the plan's latest experiment many times over, on the spread of the pilot's first metric. */
bool plan_foresee(const Plan *plan, const Analysis *pilot, Foresight *foresight, Error *error);
