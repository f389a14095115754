/* All that `fuzzstat run` knows. */
#pragma once

#include "core/run/schedule.h"
#include "runner/launch/ledger.h"
#include "runner/launch/machine.h"

/* Between SIGTERM and SIGKILL. AFL++ needs a moment to write its last row. */
#define GRACE_S 5.0
/* In a trial's environment, with its folder, so that a later runner can find what is left of it. */
#define TRIAL_MARK "FUZZSTAT_TRIAL"

typedef struct Runner {
	Arena arena;
	const char *plan_path; /* as it was given */
	Plan plan;
	const char *output;       /* absolute */
	const char *shown_output; /* from the folder that fuzzstat was started in */
	PlannedList schedule;
	const PlannedTrial *only; /* NULL for all */
	Machine machine;
	CpuList cpus;
	Ledger ledger;
} Runner;
