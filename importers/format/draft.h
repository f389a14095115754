/* The rows and totals of one series, before they become a record. */
#pragma once

#include "importers/format/format.h"

typedef struct DraftRow {
	double time_s, coverage;
	float others[QUANTITY_COUNT - 1]; /* small counts: the corpus, crashes and bugs */
	uint32_t line;
} DraftRow;

/* What the times of a series' rows are. */
typedef enum Timing {
	TIMING_ANY_ORDER,
	TIMING_AS_LOGGED,  /* in the order in which they were written, so a clock that falls is a restart */
	TIMING_FILE_DATES, /* the dates of a fuzzer's inputs, seeds first; the last row is not the end */
	TIMING_STEPS,      /* they only order the rows */
} Timing;

/* A series that is being collected. */
typedef struct Draft {
	Record record; /* its keys, measurement, unit and problem */
	VEC(DraftRow) rows;
	NumberList executions; /* empty, or one for each row */
	Totals totals;
	BugLog bugs;
	Provenance *provenance; /* NULL unless a row tells of it */
	double rate_sum, rate_count;
	Rule rule;
	Timing timing;
	bool has_totals, has_bugs;
	bool ignores_bug_counts; /* those of its rows mean nothing */
	bool may_end_unseen;     /* nothing says whether its last row is its end */
	bool lone_row_is_total;  /* its time is the length of the run */
} Draft;

static inline void draft_add_row(Draft *draft, const Sighting *row, size_t line)
{
	VEC_PUSH(NULL, draft->rows,
	         (DraftRow){row->time_s,
	                    row->value[QUANTITY_COVERAGE],
	                    {(float)row->value[QUANTITY_CORPUS], (float)row->value[QUANTITY_CRASHES],
	                     (float)row->value[QUANTITY_BUGS]},
	                    (uint32_t)line});
	while (known(row->executions) && draft->executions.count < draft->rows.count)
		VEC_PUSH(NULL, draft->executions, draft->executions.count + 1 == draft->rows.count ? row->executions : NAN);
}
