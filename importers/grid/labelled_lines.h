/* The names and values in a log's lines. Each line is read by itself. */
#pragma once

#include "core/base/map.h"
#include "core/base/text.h"
#include "importers/grid/lexicon.h"

enum { LONGEST_NAME = 40 };

typedef struct LabelledValue {
	Span name, value, denominator;
} LabelledValue;

typedef struct LabelledLine {
	size_t number; /* within the text */
	Span stamp;
	size_t first_pair, pair_count;
	bool has_time, says_failure, has_too_many_pairs;
} LabelledLine;

/* Start from a zeroed one. */
typedef struct LabelledLines {
	const Lexicon *words;
	VEC(LabelledLine) lines; /* those that say anything */
	VEC(LabelledValue) pairs;
	size_t line_count;
	Arena rewritten; /* the rest points into the text */
	Arena kept;
	Map meanings; /* by name, since names repeat in every line */
} LabelledLines;

/* Replaces what an earlier text gave. */
void labelled_lines_scan(LabelledLines *scan, const Lexicon *words, Span text);
void labelled_lines_free(LabelledLines *scan);

/* Without a terminal's escape sequences. */
Span without_colours(Arena *arena, Span line);
