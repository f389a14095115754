/* What happens when the sources have been read: at first, on a reload, and in each round of --watch. */
#pragma once

#include "tui/workbench/state.h"

/* Takes the finished loader's result and frees it. False if there is nothing to show and never will be. */
bool take_arrival(Workbench *bench, Error *error);
