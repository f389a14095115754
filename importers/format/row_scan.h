/*
 * The fast path for plot_data: reads a few columns of consecutive plain rows, and stops at the first row that needs the
 * general parser. A plain row starts and ends with a digit and has the right number of fields, and each wanted field is
 * an optional space and 1 to 15 digits, or to 9 for a count. The general parser asks no more of a row than that.
 */
#pragma once

#include "core/base/text.h"
#include "core/model/whole_row.h"

enum { SCAN_MOST_ROW_BYTES = 128, SCAN_MOST_FIELDS = 32 };

/* In the order of a WholeRow. */
typedef enum LogField { LOG_TIME, LOG_EXECUTIONS, LOG_COVERAGE, LOG_CORPUS, LOG_CRASHES, LOG_FIELD_COUNT } LogField;

typedef struct RowShape {
	unsigned fields;
	int column[LOG_FIELD_COUNT]; /* -1 for none, which is given as 0 */
	bool has_percent;            /* the coverage reads 46.48% and is given as 4648 */
} RowShape;

/* Takes up to `most` rows off the front of `lines`, and returns how many. */
typedef size_t RowScanner(const RowShape *shape, Span *lines, WholeRow *rows, size_t most);

RowScanner scan_rows_portably;
/* The same, with the processor's vector instructions if it has them. */
RowScanner scan_rows;
