/* For formats whose files are huge: the part of reading that needs no earlier line, and so can run on any thread. */
#pragma once
#include "importers/grid/parse.h"

/* Past that many bytes, a format that is read slowly, or nearly as fast as it comes, is worth starting threads for. */
enum { LARGE_IF_SLOW = 1 << 20, LARGE_IF_FAST = 8 << 20 };

typedef struct LineScanner {
	size_t large_bytes;
	size_t plan_size, piece_size; /* both start zeroed */
	/* Copies what scanning needs out of the state. False while the file gives no ground to scan ahead.
	 * NULL where it needs nothing. */
	bool (*plan)(const void *state, void *plan);
	/* Makes a piece, in a form of its own, of whole lines. It replaces the thread's last, and may use its memory. */
	void (*scan)(const void *plan, Span lines, void *piece);
	/* Does just what the format's feed() does with those lines, even if the plan is out of date. */
	void (*take)(void *state, Parse *parse, const void *plan, Span lines, const void *piece);
	void (*release)(void *piece);
} LineScanner;
