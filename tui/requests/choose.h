/* Requests that open a picker, or another dialog, to choose in. */
#pragma once

#include "tui/state/state.h"

Performer pick_metric, edit_setting, pick_sort, find_target, find_action, open_settings, open_help;
