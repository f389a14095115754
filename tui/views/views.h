/* All views. */
#pragma once

#include "tui/state/view.h"

extern const View *const views[VIEW_COUNT];

/* The current view always has. */
bool view_has_tab(const Workbench *bench, ViewId id);
