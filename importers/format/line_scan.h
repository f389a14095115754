/* For formats whose files are huge: the part of reading that needs no earlier line, and so can run on any thread. */
#pragma once

#include "importers/format/format.h"

typedef struct LineScanner {
	const Format *format;
	size_t plan_size, piece_size; /* both start zeroed */
	/* Copies what scanning needs out of the state. False while the file gives no ground to scan ahead. */
	bool (*plan)(const void *state, void *plan);
	/* Makes a piece, in a form of its own, of whole lines. */
	void (*scan)(const void *plan, Span lines, void *piece);
	/* Does just what the format's feed() does with those lines, even if the plan is out of date. */
	void (*take)(void *state, Parse *parse, const void *plan, Span lines, const void *piece);
	void (*release)(void *piece);
} LineScanner;

extern const LineScanner fuzzbench_scanner, delimited_scanner, json_scanner;
