/* Rows of cells, through libcsv, from tables as people and spreadsheets save them. */
#pragma once

#include "importers/grid/parse.h"
#include <csv.h>

/* Trimmed, and valid until the handler returns. */
typedef struct Cells {
	const Span *at;
	size_t count;
} Cells;

typedef void RowHandler(void *context, Parse *parse, Cells cells);

/* What it takes to read a table's numbers. */
typedef struct NumberStyle {
	char delimiter;
	Decimal decimal; /* DECIMAL_AUTO while nothing tells */
} NumberStyle;

typedef struct Sheet {
	struct csv_parser parser;
	NumberStyle style;
	RowHandler *handle;
	void *context;
	Parse *parse;
	Buffer text;
	VEC(Span) cells;
	size_t open_bytes, row_line;
	bool splits_plain_lines; /* a line without quotes bypasses libcsv, for speed, where files are huge */
} Sheet;

/* The delimiter under which one of the first lines satisfies `is_header`, or 0. */
char sheet_find_header(Span head, bool (*is_header)(Cells cells, const void *context), const void *context);
/* The one that gives the most rows of one width with a number in them, or 0. A blank stands for any run of blanks.
 * `is_regular` says that such rows are too many for prose. */
char sheet_likeliest_delimiter(Span head, bool *is_regular);
/* Rows that are blank are not handed on. */
void sheet_open(Sheet *sheet, Parse *parse, char delimiter, RowHandler *handle, void *context);
/* The same, and settles the decimal mark by the settings or the head. */
void sheet_start(Sheet *sheet, Parse *parse, Span head, char delimiter, RowHandler *handle, void *context);
/* These take a state whose first member is a Sheet. */
void sheet_feed(void *state, Parse *parse, Span lines);
void sheet_release(void *state);
void sheet_finish(Sheet *sheet, Parse *parse, Span last_line);
/* False while a quote is open. */
bool sheet_is_between_rows(const Sheet *sheet);

/* Empty past the end of the row, and for a column of -1. */
static inline Span cell_at(Cells cells, int column)
{
	return column >= 0 && (size_t)column < cells.count ? cells.at[column] : (Span){"", 0};
}

/* The column of the earliest of the space-separated header keys, or -1. */
int cells_find(Cells cells, const char *keys);
/* Unknown for anything that is no number from 0 up. */
double cell_number(NumberStyle style, Span cell);
/* Unknown for a blank cell. False, with a complaint or a refusal, for anything else that is no number from 0 up. */
bool read_number(NumberStyle style, Parse *parse, Span cell, double *value);

#define UNNAMED_COLUMN "first-column"
/* The column of exactly that name, else of the same words; -1 for none. */
int column_named(NameList header, const char *name);
/* The column of the earliest of the space-separated keys, or -1. */
int column_among(NameList header, const char *keys);
