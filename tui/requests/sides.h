/* From a history to the two sides of one of its changes. That is a way of looking, so no study keeps it. */
#pragma once

#include "tui/state/state.h"

Performer show_trend, compare_sides;
