/* Puts a table on a paper's page: in one column or two, in which type, and folded or split only where it must be. */
#pragma once

#include "exporters/table/latex_layout.h"

/* One tabular. */
typedef struct LatexPiece {
	LatexColumns sheet;
	size_t first_row, row_count;
	bool beside; /* the piece before it, not under it */
} LatexPiece;

typedef VEC(LatexPiece) LatexFloat;

typedef struct LatexPlan {
	double width, type_size;
	double scale; /* from the layout's widths to points */
	double column_gap, notes_width;
	VEC(LatexFloat) floats;
} LatexPlan;

/* The notes go under the last float. */
LatexPlan latex_plan(const Table *table, const char *caption);
