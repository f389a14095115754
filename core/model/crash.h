/* A crash as a sanitizer reports it, and the name of the bug that it is taken for. */
#pragma once

#include "core/base/text.h"

enum { USUAL_DEPTH = 3, MOST_STACK_DEPTH = 20 };

typedef struct Frame {
	const char *function; /* without parameters and template arguments; module+offset where the name is unknown */
	const char *place;    /* file:line, or empty */
} Frame;

typedef VEC(Frame) Stack;

typedef struct Crash {
	const char *kind; /* as reported: heap-buffer-overflow, SEGV */
	Stack stack;      /* the program's own frames, innermost first */
	/* These are for a crash that was replayed. */
	const char *input; /* its path, or NULL */
	double input_size;
	Span input_bytes; /* empty where it was too large to keep */
} Crash;

/* "division:bug_div:3fa2c1", from the class of its kind and its top `depth` frames. Nothing else goes into it. */
const char *crash_bug_name(Arena *arena, const Crash *crash, int depth);
const Crash *crash_copy(Arena *arena, const Crash *crash);
/* "int n::f<int>(char) const" is n::f. */
const char *function_plain_name(Arena *arena, Span signature);
