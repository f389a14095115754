/* A history as the screen lists it: a row for each change, and then one for each target. */
#pragma once

#include "core/analysis/analysis.h"
#include "core/present/table.h"

/* What a row has for each version, oldest first. */
typedef struct Course {
	size_t count;
	const double *values; /* of a target, heights from 0 to 1; else a Sign. Unknown where there is none */
} Course;

typedef enum Sign { SIGN_MAY_LIE_HERE, SIGN_CHANGE, SIGN_MACHINE } Sign;

/*
 * Its findings say how the latest results stand. The row of a change has a claim, and for each of its sides, "before"
 * and "after", a column with its versions as a typed list, which is shown as "v1 to v9" and has the first one's index.
 */
bool build_trend_list(Table *table, Analysis *analysis, Error *error);
Course row_course(const Table *table, const Row *row);
