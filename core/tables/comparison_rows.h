/* The columns that several tables share. */
#pragma once

#include "core/tables/tables.h"

/* target, metric, baseline and config. */
void add_pair_columns(Table *table, const Analysis *analysis);
Row *add_pair_row(Table *table, const Comparison *comparison);
/* All of the summary's columns, those four included. */
void add_summary_columns(Table *table, const Analysis *analysis);
Row *add_summary_row(Table *table, const Analysis *analysis, const Comparison *comparison);
/* Leaves columns to CSV and JSON; `keys` is separated by spaces. */
void hide_columns(Table *table, const char *keys);
/* False with one config alone, or without the metrics. */
bool require_comparisons(const Table *table, const Analysis *analysis, Error *error);
