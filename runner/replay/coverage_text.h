/* Writes the file that importers/format/source_coverage.c reads. */
#pragma once

#include "runner/replay/catalog.h"
#include "runner/replay/queue.h"

typedef struct Entered {
	const QueuedInput *input; /* the first; NULL where none enters the function */
	uint32_t branches;
} Entered;

/* `name` may be NULL. */
void coverage_text_begin(Buffer *out, const char *name, const Program *program);
/* The body is made by the two functions below. */
void coverage_text_trial(Buffer *out, const Trial *trial, const char *provenance, Span body);
void coverage_text_end(Buffer *out);

void coverage_text_totals(Buffer *out, double time_s, const SourceTotals *totals);
/* `entered` has an item for each function of the program, and its inputs lie in one array. */
void coverage_text_reach(Buffer *out, const Entered *entered, size_t functions, Bitmap lines, Bitmap branches);
