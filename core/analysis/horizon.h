/* A target's length and horizon, and which of its trials are short. */
#pragma once

#include "core/analysis/analysis.h"

void horizon_settle(Analysis *analysis, Scope *scope);
/* The median end of the cell's trials that are readable and not excluded. */
double cell_median_end(const Cell *cell);
/* "ended at 20m of 1h" */
const char *short_words(Arena *arena, const Member *member);
