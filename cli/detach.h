/* A run on a terminal: the runner in a session of its own, and the Live view on its output. */
#pragma once

#include "cli/options.h"
#include "runner/record/runner.h"

typedef enum Detached { DETACHED_DONE, DETACHED_GOING, DETACHED_FAILED } Detached;

/* `home` is the folder that fuzzstat was started in. Returns when the user leaves, or the runner fails. */
Detached run_detached(Runner *runner, const Options *options, int home, Error *error);
