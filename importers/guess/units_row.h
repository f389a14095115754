/* A row of units between a table's header and its numbers. */
#pragma once

#include "importers/guess/shaping.h"

/* Whether the row gives the units of the names in the row above it. */
bool is_units_row(const Grid *grid, size_t row);
/* If the region begins with such a row, that becomes its units. */
void region_take_units(Shaping *shaping, Region *region);
