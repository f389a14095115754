/* Moving among views and rows, and choosing and ordering the rows. No figure changes. */
#pragma once

#include "tui/state/state.h"

/* As its tab would: Esc then leads to the first view. */
void show_view(Workbench *bench, ViewId id);
bool has_way_back(const Workbench *bench);
/* Back to where Enter came from, or else to the first view. False in that one. */
bool leave_view(Workbench *bench);

Performer switch_view, enter_view, show_target, open_selected, go_back, move_cursor, click_row, turn_page, toggle_plot,
    toggle_gaps, sort_by_next, sort_by, reverse_order, ask_filter, set_filter;
