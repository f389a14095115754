/* Choosing and ordering a finished table's rows and columns. No figure changes. */
#pragma once

#include "core/present/table.h"

/* Applies KEY[=TITLE],... */
bool table_choose_columns(Table *table, const char *list, Error *error);
/* Stable, and unknown values go last. A leading - on the key reverses the order. */
bool table_sort(Table *table, const char *key, Error *error);
/* For the screen: 272 in place of 272.0, with blanks that keep the digits in line. */
void table_trim_counts(Table *table);
typedef struct RowKey {
	double number; /* where it is unknown, the text counts; rows with neither come last */
	const char *text;
	size_t place;
	int sign;
} RowKey;

/* Sorts the rows by their keys, which are used up. Equal ones keep their order. */
void table_sort_by_keys(Table *table, RowKey *keys);
/* Gives each row that lacks it its search_text: the words that a filter looks at. */
void table_prepare_search(Table *table);
/* Whether the row's label in that column is the previous row's, like all labels before it. */
bool label_repeats(const Table *table, const Row *row, const Row *previous, size_t column);
bool column_is_empty(const Table *table, size_t column);
/* The caveats that occur in the table. */
unsigned table_caveats(const Table *table);
unsigned caveats_named(const char *list);
/*
 * Drops columns, the least important first, until the widths and gaps fit the room. A column that is dropped, or
 * that has width 0 from the start, ends with width 0. Returns the width that is left over, negative if none is.
 */
double table_fit(const Table *table, double *widths, double gap, double room);
