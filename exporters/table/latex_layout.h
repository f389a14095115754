/* Fits a table to a width: which columns, how wide, and in how many sheets. Widths are as in type of 8 points. */
#pragma once

#include "core/present/table.h"

#define LATEX_COLUMN_GAP 7.0 /* points */

typedef struct LatexColumn {
	size_t index;
	double width, mark_width;
	bool wraps;
} LatexColumn;

typedef VEC(LatexColumn) LatexColumns;
typedef VEC(LatexColumns) LatexSheets;

/* Each sheet fits; later ones repeat the leading names. Caveats get no column, but go with the one before them. */
LatexSheets latex_sheets(const Table *table, double text_width);
double latex_sheet_width(LatexColumns columns);
/* What an entry says in print. */
const char *latex_entry_text(const Column *column, const Entry *entry);
/* The superscript of an entry: its mark, or a letter for each caveat in the column after it. Empty for none. */
const char *latex_entry_mark(const Table *table, const Row *row, size_t column, unsigned caveats_in_table);
