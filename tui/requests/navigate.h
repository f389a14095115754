/* Moving among views and rows, and choosing and ordering the rows. No figure changes. */
#pragma once

#include "tui/state/state.h"

/* As its tab would: Esc then leads to the Overview. */
void show_view(Workbench *bench, ViewId id);

Performer switch_view, enter_view, show_target, open_selected, go_back, move_cursor, click_row, turn_page, toggle_plot,
    sort_by_next, sort_by, reverse_order, ask_filter, set_filter;
