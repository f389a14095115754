/* All views. */
#pragma once

#include "tui/workbench/view.h"

extern const View *const views[VIEW_COUNT];
