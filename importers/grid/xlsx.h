/* The sheets of an xlsx workbook, as grids. */
#pragma once

#include "importers/grid/grid.h"

typedef struct Worksheet {
	const char *name;
	Grid grid;
	size_t values, borrowed; /* its cells with a number, and those among them that formulas take from other sheets */
	size_t uncalculated;     /* formulas whose values the file does not hold; they read as unknown */
	bool is_hidden;
} Worksheet;

typedef VEC(Worksheet) WorksheetList;

/* Refuses a damaged file. The caller frees each grid. */
WorksheetList xlsx_read(Arena *arena, Parse *parse, Span bytes);
