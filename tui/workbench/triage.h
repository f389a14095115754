/* Finding flagged trials, and excluding them on the record. */
#pragma once

#include "tui/workbench/state.h"

/* To the next flagged trial, or with a step of -1 the previous one. */
void select_flagged(Workbench *bench, int step);
/* Excludes the selected trial, or all of its band on the screen, after asking why; or takes them back in. */
void toggle_exclusion(Workbench *bench, bool whole_band);
