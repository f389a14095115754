/* What a name alone suggests. Every such word stands in one table, and weighs less than evidence from files. */
#pragma once

#include "core/base/text.h"

typedef enum Hint {
	HINT_BASELINE,
	HINT_CONFIG,
	HINT_FUZZER,
	HINT_TARGET,
	HINT_MEASUREMENT,
	HINT_COUNTER,      /* stands before a trial's number */
	HINT_LONE_COUNTER, /* likewise, but only as a whole name */
	HINT_GENERIC,      /* a folder or file that could hold anything */
	HINT_NAMELESS,     /* too generic even to name a lone config or target */
	HINT_GENERIC_BINARY,
	HINT_WRAPPER,
	HINT_OUTPUT,
	HINT_MAIN_INSTANCE,
	HINT_INSTANCE,
	HINT_INPUTS,
	HINT_BACKUP,
	HINT_SUMMARY,
	HINT_LONE_SUMMARY, /* a summary only as a whole name */
	HINT_COUNT
} Hint;

/* In any letter case. */
bool hints_at(Span word, Hint hint);
/* Whether one of the name's words does. */
bool hints_within(const char *name, Hint hint);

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
/* Mean, Std Dev, p-value and the like, with no other word. */
bool is_summary_name(const char *name);

/* A folder or an archive such as queue or seeds. It holds a fuzzer's inputs only if it lies among the fuzzer's files.
 */
bool may_hold_inputs(Span name);
bool may_lie_among_inputs(const char *path);
