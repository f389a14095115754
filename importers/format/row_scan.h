/*
 * The fast path for plot_data: reads a few columns of consecutive plain rows, and stops at the first row that needs the
 * general parser. A plain row starts and ends with a digit and has the right number of fields, and each wanted field is
 * an optional space and 1 to 15 digits, or to 9 for a count. The general parser asks no more of a row than that.
 */
#pragma once

#include "importers/format/row_shape.h"

/* Takes up to `most` rows off the front of `lines`, and returns how many. */
typedef size_t RowScanner(const RowShape *shape, Span *lines, WholeRow *rows, size_t most);

RowScanner scan_rows_portably;
/* The same, with the processor's vector instructions if it has them. */
RowScanner scan_rows;
