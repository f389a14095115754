/* LaTeX macros for the numbers, so that a paper's prose cannot go stale. */
#pragma once

#include "core/present/table.h"

void macros_begin(Buffer *out, const Analysis *analysis);
/* \fuzzstat{PREFIX/NAMES.../COLUMN} for each number and verdict of the table. */
void macros_add_table(Buffer *out, const Table *table, const char *prefix);
/* Whether the names in its rows tell them apart. */
bool table_has_macros(const char *name);
