/* Some of a grid's rows, under a name for each column. */
#pragma once

#include "core/base/partition.h"
#include "importers/grid/grid.h"

enum { MOST_UPPER_ROWS = 3 };

typedef struct Region {
	const Grid *grid;
	NameList header;
	NameList upper[MOST_UPPER_ROWS]; /* rows of names above it, each name over a block of columns */
	size_t upper_count;
	NameList row_titles; /* of those rows and then of the header, where a pivot table gives them */
	NameList units;      /* from a row under the header, if there is one */
	Keys keys;           /* that all its series have, such as the sheet's name */
	size_t top;          /* the grid's first row under the header */
	uint32_t *rows;      /* the grid's rows that count, in order */
	size_t count;
} Region;

/* With the rows from `from` up to `to`. */
Region region_new(Arena *arena, const Grid *grid, NameList header, size_t from, size_t to);

/* `row` is a place among its rows. See grid_cell. */
static inline Span region_cell(const Region *region, size_t row, int column)
{
	return grid_cell(region->grid, region->rows[row], column);
}

static inline size_t region_line(const Region *region, size_t row)
{
	return region->grid->rows.at[region->rows[row]].line;
}

/* Unknown for a cell that holds none. */
double region_number(const Region *region, size_t row, int column);
/* The rows by what they hold in the column. With `fills_down`, an empty cell repeats the one above. */
Partition region_partition(Arena *arena, const Region *region, int column, bool fills_down);

/* The nearest cell at or above a row that is not empty. Start from a zeroed one, and ask for rows in order. */
typedef struct CellAbove {
	size_t next;
	Span cell;
} CellAbove;
Span region_cell_or_above(const Region *region, size_t row, int column, CellAbove *above);
