/* How well a whole reading fits the evidence, in named terms.  */
#pragma once

#include "importers/guess/groups.h"

typedef enum ScoreTerm {
	TERM_ONE_PROGRAM,
	TERM_OTHER_PROGRAMS,
	TERM_ONE_SETUP,
	TERM_VALUES,
	TERM_FELLOWS,
	TERM_COMPARISON,
	TERM_CROSSING,
	TERM_REPLICATES,
	TERM_COUNTERS,
	TERM_POOLING,
	TERM_PLAINNESS,
	TERM_MEASUREMENT,
	TERM_HEADERS,
	TERM_NAMES,
	TERM_ORDER,
	TERM_COUNT
} ScoreTerm;

typedef struct Candidate {
	DimensionSet of[NAME_ROLES];
	const Dimension *numbering; /* of the trial's dimensions, the one that names it; may be NULL */
	double term[TERM_COUNT], score;
	double evidence; /* the score without the spread of the values, which are what is under test */
	bool contends;   /* its evidence is nearly the highest */
} Candidate;

/* What scoring needs to know once. */
typedef struct Scorer {
	Groups groups;
	DimensionSet all, copies, same_runs;
	double least_variance;
} Scorer;

Scorer scorer_new(const NameTable *table);
/* The dimensions that are neither config, target nor measurement, as far as they tell trials apart. */
void choose_trial_dimensions(Scorer *scorer, Candidate *candidate);
void score_candidate(Scorer *scorer, Candidate *candidate);
/* How much speaks for the dimension's being a way of measuring; 0 for nothing. */
double measurement_evidence(const Scorer *scorer, const Dimension *dimension);
/* "names +1.8, crossing -2.0" */
const char *candidate_reasons(Arena *arena, const Candidate *candidate);
