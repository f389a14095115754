/* The tables that only a report has. Each answers a reader's question from what other tables hold at length. */
#pragma once

#include "core/tables/tables.h"

extern const TableSpec bug_counts_spec, flagged_spec, left_out_reasons_spec;

/* For a table of configs across that was shaped from `data`: words in the cells that have no time to a bug. */
void name_missing_times(Table *matrix, const Table *data, const Analysis *analysis);
/* The finding of the table bugs on one pair, whose claims those are; NULL where none has a verdict. */
const char *bugs_finding(Arena *arena, ClaimList claims);
