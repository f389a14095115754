/* Where trials run. A new executor is a file in this folder and a row in executor.c. */
#pragma once

#include "runner/executors/backlog.h"

/* Each operation is given the same zeroed state. One that fails stops the run. */
typedef struct Executor {
	const char *name;
	size_t state_size;
	bool outlives_runner; /* its trials go on without us */
	/* Takes as many waiting trials as it has room for. */
	bool (*start)(void *state, Backlog *backlog, Error *error);
	/* Waits a moment, reads the ledger, and gives back the trials that it no longer has. */
	bool (*poll)(void *state, Backlog *backlog, Error *error);
	/* Always comes last, and may come alone. With `cancels`, it ends even the trials that would outlive us. */
	bool (*end)(void *state, Backlog *backlog, bool cancels, Error *error);
	/* Adds what it would do beside the trials' own commands, for --dry-run; NULL where that is nothing. */
	void (*describe)(Backlog *backlog, Buffer *out);
} Executor;

extern const Executor local_executor, slurm_executor;

/* The plan's, but a single trial or a replay runs here. */
const Executor *executor_of(const Runner *runner);
/* Whether this process is one that its plan's executor started. */
bool is_executors_job(const Runner *runner);
