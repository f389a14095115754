/* A log's row of whole numbers, in the form in which many are handled at once. */
#pragma once

#include <stdint.h>

enum { WHOLE_ROW_COUNTS = 4, WHOLE_COUNT_DIGITS = 9 };

typedef struct WholeRow {
	int64_t time, executions;
	uint32_t count[WHOLE_ROW_COUNTS]; /* by Quantity */
} WholeRow;
