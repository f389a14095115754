/* Turns the rows of a file's grids into series, plan by plan. */
#pragma once

#include "importers/reading/plan.h"

/* Start from {parse, output}. */
typedef struct Shaping {
	Parse *parse;
	Output *output;
	bool is_log;  /* rows are in the order of writing, and may lack any field */
	bool written; /* by a program: a row without a value is no fault */
	bool sure;    /* some header named coverage, or runs */
	SeriesSet set;
	Map ordinals;  /* how many rows each set of keys has had */
	Map summaries; /* the names that were passed over as such */
	NameList passed_over;
	Error why_not; /* why a region gave nothing */
	Arena scratch;
	bool lacks_keys; /* some plan did */
} Shaping;

void plan_read(const TablePlan *plan, Shaping *shaping);

/* Notes a row or a column that sums up others, and is no trial. */
void shaping_pass_over(Shaping *shaping, const char *name);
/* Makes the records, or says why there are none, and frees the state. */
void shaping_finish(Shaping *shaping);
