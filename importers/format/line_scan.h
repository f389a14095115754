/* For formats whose files are huge: the part of reading that needs no earlier line, and so can run on any thread. */
#pragma once

#include "importers/format/format.h"

typedef struct LineScanner {
	const Format *format;
	size_t plan_size;
	/* Copies what scanning needs out of the state. */
	void (*plan)(const void *state, void *plan);
	/* Fills `rows`, in a form of its own, from whole lines. */
	void (*scan)(const void *plan, Span lines, Buffer *rows);
	/* Does just what the format's feed() does with those lines, even if the plan is out of date. */
	void (*take)(void *state, Parse *parse, const void *plan, Span lines, const Buffer *rows);
} LineScanner;

extern const LineScanner fuzzbench_scanner;
