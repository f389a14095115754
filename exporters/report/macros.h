/* LaTeX macros for the numbers, so that a paper's prose cannot go stale. */
#pragma once

#include "core/present/table.h"

void macros_begin(Buffer *out, const Analysis *analysis);
/* \fuzzstat{TABLE/NAMES.../COLUMN} for each number and verdict of the table. */
void macros_add_table(Buffer *out, const Table *table);
