/* What a region's columns hold, by their names and by their cells. */
#pragma once

#include "core/base/partition.h"
#include "importers/guess/shaping.h"
#include "importers/guess/vocabulary.h"

typedef enum Content { CONTENT_NOTHING, CONTENT_NUMBERS, CONTENT_DATES, CONTENT_WORDS } Content;

typedef struct ColumnInfo {
	const char *name;
	Meaning meaning;
	Content content;
	bool taken; /* by a plan, as a key or a field */
} ColumnInfo;

typedef VEC(ColumnInfo) ColumnList;

bool is_number_cell(Span cell);
/* A column that --column names has that meaning alone, and before any other. */
ColumnList columns_describe(Shaping *shaping, const Region *region);
/* The column that is meant for the role, or -1. */
int columns_best(ColumnList columns, Role role);
/* Takes every column that is a key by its name, or because it holds words. */
void columns_take_keys(ColumnList columns, TablePlan *plan);
/* Takes the clock: a column of times, else one of dates, else one of steps. */
void columns_take_clock(ColumnList columns, TablePlan *plan);
/* The unit of a column of values: by its name, and as a percentage where its cells show that. */
Unit column_unit(Shaping *shaping, const Region *region, ColumnList columns, int column);
/* The rows by what they hold in the column. */
Partition region_partition(Arena *arena, const Region *region, int column);
