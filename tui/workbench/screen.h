/* One frame: the bars around the view, and the dialogs over it. */
#pragma once

#include "tui/workbench/state.h"

void draw_screen(Workbench *bench);
