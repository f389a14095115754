/* The interactive screen. */
#pragma once

#include "tui/cli/options.h"

/* Returns when the user leaves. False if the sources cannot be opened. */
bool workbench_run(const Options *options, Error *error);
