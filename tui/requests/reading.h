/* Requests that change how the input is read. */
#pragma once

#include "tui/state/state.h"

Performer open_readings, choose_reading, swap_levels, pick_role, change_role;
