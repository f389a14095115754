/* Tables of means whose names do not all say so. */
#pragma once

#include "importers/guess/columns.h"

/* No column tells trials apart, and cells give a mean with its error, as 12.5 ± 0.3, or the one number of each row lies
 * between two summaries. Such columns are marked as summaries. */
bool holds_only_means(const Region *region, ColumnList columns);
