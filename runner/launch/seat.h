/* One CPU, and the trial that runs on it. */
#pragma once

#include "runner/launch/invocation.h"
#include "runner/launch/runner.h"
#include "runner/launch/trial_log.h"
#include "runner/process/process.h"

typedef struct Seat {
	int cpu;
	const PlannedTrial *trial; /* NULL while it is free */
	Arena arena;
	Invocation invocation;
	TrialLog log;
	Process *process;
	double deadline_s;
	bool is_stopping;
	bool is_abandoned; /* it is stopped before its time, and will run anew */
} Seat;

typedef enum Launching { LAUNCHED, LAUNCH_NEEDLESS, LAUNCH_CPU_TAKEN, LAUNCH_FAILED } Launching;

/* It is needless where another process has meanwhile begun or spared it. */
Launching seat_launch(Runner *runner, Seat *seat, const PlannedTrial *trial, Error *error);
/* Records the end of its process, and frees the seat. False if the run cannot go on, as when a fuzzer dies at its
 * start. */
bool seat_finish(Runner *runner, Seat *seat, Error *error);
