/* Finding flagged trials, and excluding them on the record. */
#pragma once

#include "tui/state/state.h"

Performer select_flagged, mark_trial, toggle_exclusion, exclude_chosen;
