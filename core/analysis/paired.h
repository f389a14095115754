/* Trials matched by seed, else by name, and tested on their differences. */
#pragma once

#include "core/analysis/comparison.h"

typedef struct PairedRow {
	const Comparison *comparison;
	Sorted differences; /* the config's value less the baseline's */
	size_t wins, losses, ties;
	size_t unmatched;
	bool by_seed;
	double median, p_wilcoxon;
	Interval interval;
	Claim claim; /* of the sign test */
} PairedRow;

typedef VEC(PairedRow) PairedList;

/* Only the matching: no test is run. */
PairedRow paired_match(Arena *arena, const Comparison *comparison);
/* A row for each of the comparisons that has a config. */
PairedList paired_analyse(Arena *arena, const Analysis *analysis, ComparisonList comparisons);
/* Whether some config shares two seeds with its baseline. */
bool analysis_has_seeds(Analysis *analysis);
