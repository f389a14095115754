/*
 * The fast path for plot_data: reads a few columns of consecutive plain rows, and stops at the first row that needs the
 * general parser. A plain row starts and ends with a digit and has the right number of fields, and each wanted field is
 * an optional space and 1 to 15 digits. The general parser asks no more of a row than that.
 */
#pragma once

#include "core/base/text.h"

enum { SCAN_WANTED = 5, SCAN_MOST_ROW_BYTES = 128, SCAN_MOST_FIELDS = 32 };

typedef struct RowShape {
	unsigned fields;
	unsigned column[SCAN_WANTED];
	unsigned percent; /* the wanted field that reads 46.48% and is given as 4648; SCAN_WANTED for none */
} RowShape;

typedef struct ScannedRow {
	int64_t value[SCAN_WANTED];
} ScannedRow;

/* Takes up to `most` rows off the front of `lines`, and returns how many. */
typedef size_t RowScanner(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most);

RowScanner scan_rows_portably;
/* The quickest that this processor can run. All give the same result. */
RowScanner *best_row_scanner(void);
