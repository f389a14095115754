/* Running the schedule. */
#pragma once

#include "runner/record/runner.h"

/* Until every trial is done or spared. False if it had to stop, or was told to; nothing is then left running here. */
bool runner_work(Runner *runner, Error *error);
/* False if no trial that has ended gives anything to compare. */
bool runner_has_results(Runner *runner, Error *error);
/* Ends the runners and the trials of an output, wherever they are. */
bool runner_cancel(Runner *runner, Error *error);
