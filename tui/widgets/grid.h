/* The overview's rows as a grid of targets by configs. A cell is one of those rows, and so is the selection. */
#pragma once

#include "tui/state/rows.h"

/* The lines that it takes to show all of it. */
int grid_height(Workbench *bench, Scene *scene, int width);
void lay_grid(Workbench *bench, Scene *scene, Rect area);
/* Takes the moves and the sorting, and passes on the rest. */
Request grid_handle(Workbench *bench, Request request);
