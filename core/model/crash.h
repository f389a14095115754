/* A crash as a sanitizer reports it, and the name of the bug that it is taken for. */
#pragma once

#include "core/model/frame.h"

enum { USUAL_DEPTH = 3, MOST_STACK_DEPTH = 20 };

typedef struct Crash {
	const char *kind; /* as reported: heap-buffer-overflow, SEGV */
	Stack stack;      /* the program's own frames, innermost first */
	/* These are for a crash that was replayed. */
	const char *input; /* its path, or NULL */
	double input_size;
	Span input_bytes; /* empty where it was too large to keep */
} Crash;

/* "division:bug_div:3fa2c1", from the class of its kind, the top `depth` frames of its own stack, and an assertion's
 * line. */
const char *crash_bug_name(Arena *arena, const Crash *crash, int depth);
const Crash *crash_copy(Arena *arena, const Crash *crash);
/* Without the frames of the runtime on top, and with one frame for each recursion but one that overflowed. */
Stack crash_own_stack(Arena *arena, const Crash *crash);
