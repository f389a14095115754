/* A table with a row for each sample, final value or bug. */
#pragma once

#include "importers/guess/columns.h"

/* `value` is its column of coverage or of another number, or -1 for none. */
void read_long_table(Shaping *shaping, const Region *region, ColumnList columns, int value);
/* The same for the fields that a known producer writes. */
void read_producer_table(Shaping *shaping, const Region *region, ColumnList columns, const Producer *producer);
