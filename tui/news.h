/* What the worker reports: wishes that it refused or accepted, snapshots, products and errands. */
#pragma once

#include "tui/state/state.h"

/* Takes all of it in. False if there is nothing to show and never will be. */
bool take_news(Workbench *bench, Error *error);
