/* From a plan file to an output that trials can be launched into. */
#pragma once

#include "runner/launch/runner.h"

/* Reads and checks the plan, and moves into its folder; it writes nothing. `only` counts from 1, and is 0 for all. */
bool runner_prepare(Runner *runner, const char *plan_path, int jobs, long only, NoticeList *notices, Error *error);
/* Takes the output, records the plan, and sets aside what an earlier runner left unfinished. */
bool runner_claim(Runner *runner, Error *error);
/* Ends what is left of a trial and moves its files away. The caller has its lock, and the ledger's. */
bool set_aside(Runner *runner, const char *id, Error *error);
void runner_free(Runner *runner);
