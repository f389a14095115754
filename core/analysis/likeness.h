/* Compares how two sides were made. Verdicts, the gate, checks, captions and the methods read this, and have no rule of
 * their own. */
#pragma once

#include "core/analysis/analysis.h"

typedef enum Aspect {
	ASPECT_HARDWARE, /* their processors, or for want of those their machines */
	ASPECT_MACHINES,
	ASPECT_RUNS,   /* the same outputs of `fuzzstat run` hold both */
	ASPECT_PERIOD, /* neither ran before the other */
	ASPECT_RANDOM_SEEDS,
	ASPECT_SEEDS,
	ASPECT_BUILD,
	ASPECT_OWN_COUNT,    /* one fuzzer's way of counting, on one build */
	ASPECT_MEASURE,      /* the same for the measurement in force */
	ASPECT_VERSIONS,     /* within each side: one fuzzer, and one build */
	ASPECT_INDEPENDENCE, /* within each side: no two shared a random seed or a corpus */
	ASPECT_INPUTS,       /* the replay ran all of them */
	ASPECT_DATES,        /* and knew when each was found */
	ASPECT_COUNT,
} Aspect;

/* From the best to the worst. It is the same only where the record of every trial shows it. */
typedef enum Match { MATCH_SAME, MATCH_UNKNOWN, MATCH_DIFFERENT } Match;

typedef struct Likeness {
	Match of[ASPECT_COUNT];
	bool loses_unevenly; /* the replay lost more inputs of one side */
} Likeness;

/* Of their included trials. All is unknown if either is NULL. */
Likeness provenance_compare(const Cell *first, const Cell *second);
/* Whether its included trials ran several versions or builds. */
bool cell_mixes_versions(const Cell *cell);
unsigned likeness_caveats(Likeness likeness, MetricId metric);
/* What differs, as a clause. */
const char *aspect_difference(Arena *arena, Aspect aspect, const Cell *first, const Cell *second);

/* The worst of each aspect over some comparisons, and the first that differs so. */
typedef struct Survey {
	Match of[ASPECT_COUNT];
	const Cell *example[ASPECT_COUNT][2];
	size_t targets[ASPECT_COUNT]; /* on which it differs */
} Survey;

/* Over the analysis's pairs on that target, or on all for NULL. A config that is compared with none faces itself. */
Survey survey_of(const Analysis *analysis, const Scope *only);
/* Its first example; NULL unless the aspect differs. */
const char *survey_difference(Arena *arena, const Survey *survey, Aspect aspect);
