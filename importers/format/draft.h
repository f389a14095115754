/* The rows and totals of one series, before they become a record. */
#pragma once

#include "importers/format/format.h"

typedef struct DraftRow {
	double time_s, coverage;
	float bugs;
	uint32_t line;
} DraftRow;

/* What the rows of few tables have. */
typedef struct DraftExtras {
	double executions;
	float corpus, crashes;
} DraftExtras;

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
	VEC(DraftExtras) extras; /* of the rows up to the last that has any */
	Totals totals;
	BugLog bugs;
	Provenance *provenance; /* NULL unless a row tells of it */
	double rate_sum, rate_count;
	Rule rule;
	Timing timing;
	bool has_totals, has_bugs;
	bool borrows_rows;       /* their room is part of a block of its set's */
	bool ignores_bug_counts; /* those of its rows mean nothing */
	bool may_end_unseen;     /* nothing says whether its last row is its end */
	bool lone_row_is_total;  /* its time is the length of the run */
} Draft;

/* For draft_add_row. */
void draft_outgrow_block(Draft *draft);
void draft_add_extras(Draft *draft, DraftExtras extras);

static inline void draft_add_row(Draft *draft, const Sighting *row, size_t line)
{
	const double *value = row->value;
	if (draft->borrows_rows && draft->rows.count == draft->rows.capacity)
		draft_outgrow_block(draft);
	if (known(row->executions) || known(value[QUANTITY_CORPUS]) || known(value[QUANTITY_CRASHES]))
		draft_add_extras(draft,
		                 (DraftExtras){row->executions, (float)value[QUANTITY_CORPUS], (float)value[QUANTITY_CRASHES]});
	VEC_PUSH(NULL, draft->rows,
	         (DraftRow){row->time_s, value[QUANTITY_COVERAGE], (float)value[QUANTITY_BUGS], (uint32_t)line});
}
