/* Looks at the trials so far, and spares those that no open question needs. */
#pragma once

#include "runner/record/runner.h"

/* The baseline's are needed while any comparison with it is open. */
bool trial_is_needed(const Manifest *manifest, const Plan *plan, const PlannedTrial *trial);
/*
 * Looks if a further batch is complete on every target, by the analysis that `fuzzstat OUTPUT` would give. `complete`
 * counts the trials at the head of the schedule that are known to be, and starts at 0.
 */
bool runner_look(Runner *runner, size_t *complete, Error *error);
