/* Running the schedule. */
#pragma once

#include "runner/launch/runner.h"

/* Until every trial has run or is spared. False if it had to stop, or was told to; nothing is then left running. */
bool runner_work(Runner *runner, Error *error);
