/* The method in words, true of the settings in force. */
#pragma once

#include "core/analysis/comparison.h"

#define POOLED_VERSIONS_WARNING "Versions of a history are pooled, so p is too small."

/* "12", or "9 to 12"; `write` is one of number.h. */
const char *words_extent(Arena *arena, Extent extent, const char *(*write)(Arena *, double));
/* "n = 9 to 12 trials" */
const char *words_trials(Arena *arena, Extent trials);
Extent analysis_horizons(const Analysis *analysis);
/* "against baseline" */
const char *words_baseline(Arena *arena, const Analysis *analysis);
const char *words_baseline_briefly(Arena *arena, const Analysis *analysis);
/* "at a horizon of 24h" */
const char *words_horizon(Arena *arena, const Analysis *analysis, Extent horizons);
/* "Holm over m = 8 tests of each metric" */
const char *words_correction(Arena *arena, const Settings *settings, Extent m);
/* "Holm over 8 · α 0.05" */
const char *words_correction_briefly(Arena *arena, const Settings *settings, Extent m);
/* "final edges and area under the curve (edges × h)" */
const char *words_metrics(Arena *arena, const Analysis *analysis, MetricList list);
const char *words_center(const Settings *settings);
/* "the exact two-sided Mann-Whitney U test" */
const char *words_test(size_t exact, size_t asymptotic);
/* The text with its first letter in upper case. Not for text that starts with a name. */
const char *words_capital(Arena *arena, const char *text);

typedef struct Design {
	Extent trials, m;
	size_t exact, asymptotic;
} Design;

Design design_of(ComparisonList rows);
/* What was compared, on how many trials, when, and how. */
const char *method_of_comparisons(Arena *arena, const Analysis *analysis, ComparisonList rows);
const char *method_of_metrics(Arena *arena, const Analysis *analysis, ComparisonList rows, MetricList shown);
const char *brief_of_comparisons(Arena *arena, const Analysis *analysis, ComparisonList rows, MetricId metric);
/* When trials stop, under a budget. */
const char *words_stop_rule(const Settings *settings);
/* A sentence for each choice that can manufacture a result, or that weakens one. */
NameList words_disclosures(Arena *arena, const Analysis *analysis);
