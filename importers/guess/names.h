/* What the form of a name suggests. */
#pragma once

#include "importers/guess/words.h"

#include <string.h>

static inline bool is_name_separator(char byte)
{
	return byte && strchr("-_. #=", byte);
}

/* The name without the number at its end. */
Span name_unnumbered(const char *name);
/* Where the counter at the end of a name begins, with its word: in "afl_run-3", at "run". NULL without one. */
const char *counter_start(const char *name);
/* A name that ends in a number and has no other words than run, trial and the like. */
bool is_counter_name(const char *name);

typedef enum Summary { SUMMARY_NO, SUMMARY_MAYBE, SUMMARY_SURE } Summary;

/* Whether it has only words for statistics. Mean and p-value are sure; a program may well be called sd or sum. */
Summary summary_named(const char *name);
/* Those of the configs whose names say that they are the baseline, the likeliest first. */
NameList baselines_among(Arena *arena, NameList names);

/* A folder or an archive such as queue or seeds. It holds a fuzzer's inputs only if it lies among the fuzzer's files.
 */
bool may_hold_inputs(Span name);
bool may_lie_among_inputs(const char *path);

/* Such files quote logs and headers without being any. */
bool is_source_or_document(const char *name);
