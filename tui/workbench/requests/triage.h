/* Finding flagged trials, and excluding them on the record. */
#pragma once

#include "tui/workbench/state.h"

Performer select_flagged, mark_trial, toggle_exclusion, exclude_chosen;
