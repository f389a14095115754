/* Rows of text cells: what tables, workbooks, JSON and logs all become. A zeroed Grid is empty. */
#pragma once

#include "importers/grid/sheet.h"

typedef struct GridRow {
	uint32_t first_cell, line;
} GridRow;

typedef struct Grid {
	Buffer text; /* the cells, each followed by a NUL */
	VEC(uint32_t) cells;
	VEC(GridRow) rows;
	NumberStyle style;
} Grid;

/* Refuses the file past the limit of 1 GiB. */
void grid_add_row(Grid *grid, Parse *parse, Cells cells, size_t line);
/* Adds the rows of another, whose lines come after `lines_before`. False, having done nothing, past that limit. */
bool grid_append(Grid *grid, const Grid *more, size_t lines_before);
void grid_free(Grid *grid);

static inline size_t grid_width(const Grid *grid, size_t row)
{
	return (row + 1 < grid->rows.count ? grid->rows.at[row + 1].first_cell : grid->cells.count) -
	       grid->rows.at[row].first_cell;
}

/* Followed by a NUL. Empty past the end of the row, and for a column of -1. */
static inline Span grid_cell(const Grid *grid, size_t row, int column)
{
	if (column < 0 || (size_t)column >= grid_width(grid, row))
		return (Span){"", 0};
	size_t cell = grid->rows.at[row].first_cell + (size_t)column, start = grid->cells.at[cell];
	return (Span){grid->text.bytes + start,
	              (cell + 1 < grid->cells.count ? grid->cells.at[cell + 1] : grid->text.length) - start - 1};
}

NameList grid_names(Arena *arena, const Grid *grid, size_t row);

enum { MOST_FIELDS = 400, MOST_JSON_DEPTH = 12, MOST_PAIRS = 64 };

/* Builds a grid from records of named fields. Start from a zeroed one. */
typedef struct Records {
	Grid grid;
	Arena arena;
	NameList names;
	VEC(Buffer) values; /* of the open record */
	size_t hint;        /* fields mostly come in the same order */
	bool open;
	bool too_many_names, too_deep, too_many_pairs; /* the limits that made it lose fields */
} Records;

/* The open record's field, to read or to fill in; NULL past the limit on the number of names. */
Buffer *records_field(Records *records, Span name);
/* Replaces what the field holds. */
void records_put(Records *records, Span name, Span value);
void records_end(Records *records, Parse *parse, size_t line);
/* Adds the ended records of others that met no limit, as grid_append does. */
void records_append(Records *records, Parse *parse, const Records *more, size_t lines_before);
void records_note_limits(const Records *records, Arena *arena, NoticeList *notices);
void records_free(Records *records);

/* A field such as "edges: 12/900" has its denominator in a second field, whose name ends so. */
#define DENOMINATOR_SUFFIX " of"
