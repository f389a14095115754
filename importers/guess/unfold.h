/* Tables that keep a time or a bug in their header. Each is written out as a long table, with its header as row 0. */
#pragma once

#include "importers/guess/columns.h"

/* A row for each trial and a column for each time, as cov_1h, cov_12h and cov_24h. False for another table. */
bool unfold_times(Shaping *shaping, const Region *region, ColumnList columns, Grid *long_table);
/* A row for each trial, with the time to one event, as time_to_crash; that column is then spent. False for another
 * table. */
bool unfold_event(Shaping *shaping, const Region *region, ColumnList columns, Grid *long_table);
