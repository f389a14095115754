/* Where the wanted fields lie in the plain rows of a log. */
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
