/* A table that scrolls, with a selected row. */
#pragma once

#include "tui/workbench/state.h"

/* The lines that it takes to show all of it. */
int list_height(const Table *table);
/* With `signs`, each config has the sign of its curve before it. */
void draw_list(Workbench *bench, Canvas *canvas, Rect area, Place *place, bool signs);
