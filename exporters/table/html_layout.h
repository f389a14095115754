/* How a table's columns fare on a phone and on paper. */
#pragma once

#include "core/present/table.h"

typedef struct HtmlColumn {
	const Column *column;
	size_t index;
	double ems;    /* the least that it needs on paper, at a generous guess */
	bool is_long;  /* it has names that may have to be broken */
	bool is_minor; /* a phone shows it on request */
	int key;       /* 1 or 2 for those that stay in view; else 0 */
} HtmlColumn;

typedef VEC(HtmlColumn) HtmlColumns;
typedef VEC(HtmlColumns) HtmlSheets;

HtmlColumns html_columns(const Table *table);
/* One where all can be read on a page of A4; else several, each with the columns that name the rows. */
HtmlSheets html_sheets(Arena *arena, HtmlColumns columns);
double html_width(HtmlColumns columns);
/* Where the run of columns under the heading of the first ends. */
size_t html_heading_end(HtmlColumns columns, size_t first);

static inline bool column_is_prose(const Column *column)
{
	return column->type >= COLUMN_TEXT && column->type <= COLUMN_CAVEATS;
}
