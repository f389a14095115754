/* The current view's rows, filtered and sorted, and the one that is selected. */
#pragma once

#include "tui/state/view.h"

Place *current_place(Workbench *bench);
const Page *current_page(Workbench *bench);
const TableSpec *current_spec(Workbench *bench);
/* Empty in a view that has no use for one. */
const char *current_filter(const Workbench *bench);
/* The whole table behind the rows. */
Result current_result(Workbench *bench);
/* NULL while there is no table. */
const Table *current_rows(Workbench *bench);
/* To be called when what a view shows has changed. */
void rows_forget(Workbench *bench);

/* NULL if there is none. */
const Row *selected_row(Workbench *bench);
void select_row(Workbench *bench, size_t index);
/* Makes a place select the row that is nearest to being about the same. */
void place_seek(Place *place, const Row *row);
void place_free(Place *place);
/* The row's trial in the latest snapshot; NULL if it has none there. */
const Member *member_of_row(const Workbench *bench, const Row *row);

static inline bool row_is_marked(const Workbench *bench, const Row *row)
{
	return row->trial && map_get(&bench->marked, row->trial->id);
}

static inline void marks_clear(Workbench *bench)
{
	map_free(&bench->marked);
	bench->marked = (Map){0};
}
