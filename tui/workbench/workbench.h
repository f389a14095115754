/* The interactive screen. */
#pragma once

#include "tui/cli/options.h"
#include "tui/workbench/companion.h"

/* Returns when the user leaves, or the companion, which may be NULL, fails. False if the sources cannot be opened. */
bool workbench_run(const Options *options, Companion *companion, Error *error);
