/* From grids to series. A long table has one column of values, and a wide one has many. */
#pragma once

#include "importers/guess/columns.h"

/* Finds the header, or several, below any title, and reads what stands under it. */
void read_grid(Shaping *shaping, const Grid *grid, Keys keys);
/* For a region whose header is known. `upper` are rows of names above it, each over a block of columns. */
void read_region(Shaping *shaping, const Region *region, const NameList *upper, size_t upper_count);
