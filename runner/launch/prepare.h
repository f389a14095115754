/* From a plan file to an output that trials can be launched into. */
#pragma once

#include "runner/record/runner.h"

/* Reads the plan and its output's record, and moves into its folder. It writes nothing. Free the runner even on
 * failure. */
bool runner_open(Runner *runner, const char *plan_path, RunRequest request, Error *error);
/* The same from an output: by the plan that made it, or else by the copy in its manifest. */
bool runner_open_output(Runner *runner, const char *output, RunRequest request, Error *error);
/* Chooses the CPUs, and checks that all is there and as it was. It writes nothing either. */
bool runner_prepare(Runner *runner, NoticeList *notices, Error *error);
/* Takes the output, records the plan, and sets aside what an earlier runner left unfinished. */
bool runner_claim(Runner *runner, Error *error);
/* Sets aside the trials that are on record as running, and that nobody is at. The caller has the ledger's lock. */
bool runner_recover(Runner *runner, Error *error);
void runner_free(Runner *runner);
