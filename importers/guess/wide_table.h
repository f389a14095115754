/* A table with a column for each trial, config or measurement. Each header becomes a key of its column's series. */
#pragma once

#include "importers/guess/columns.h"

/* Whether it holds numbers, and its name gives them no meaning but that of coverage. */
bool is_value_column(const ColumnInfo *column);
void read_wide_table(Shaping *shaping, const Region *region, ColumnList columns, const NameList *upper,
                     size_t upper_count);
