/* Going to a row by its words, as htop's F3 does. Unlike the filter, it hides none. */
#pragma once

#include "tui/state/state.h"

Performer ask_search, seek_row;
