/* Turns a table into series as its reading says, and decides nothing. */
#pragma once

#include "importers/format/series_set.h"
#include "importers/reading/table_reading.h"

/* The series of all tables in a file. Start from a zeroed one. */
typedef struct TableSeries {
	SeriesSet set;
	Map ordinals;      /* how many rows each set of keys has had */
	size_t empty_rows; /* that a program wrote without a name, a time or a value */
} TableSeries;

void table_reading_apply(const TableReading *reading, Parse *parse, TableSeries *series);
void table_series_free(TableSeries *series);
