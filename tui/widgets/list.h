/* The current rows as a table that scrolls, with a selected row. */
#pragma once

#include "tui/state/rows.h"

/* The lines that it takes to show all of it, unless rows wrap. */
int list_height(const Table *table);
/* With `signs`, each config has the sign of its curve before it. */
void lay_list(Workbench *bench, Scene *scene, Rect area, bool signs);
/* Says that there are no rows, and why. */
void lay_no_rows(const Workbench *bench, Scene *scene, Rect area);
/* An arrow in the header's first cell where there is more, so that the terminal can scroll the rows by itself. */
void lay_scroll_sign(Scene *scene, Rect header, bool more_above, bool more_below);
