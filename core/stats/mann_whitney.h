/* The Mann-Whitney U test, and Vargha and Delaney's A12. */
#pragma once

#include "core/stats/describe.h"
#include "core/stats/rank_cache.h"

enum { MOST_TRIALS_FOR_EXACT_TEST = 120 };

/* TEST_SMITE is exact only without ties and with 8 trials or fewer on one side. */
typedef enum TestChoice { TEST_EXACT, TEST_ASYMPTOTIC, TEST_SMITE } TestChoice;

typedef struct MannWhitney {
	double u; /* the pairs in which the first sample's value is larger; a tie counts one half */
	double a12, p;
	double tie_term;
	bool exact;
} MannWhitney;

/* The chances of a u at least as high, and at least as low. */
typedef struct OneSided {
	double a12, p_above, p_below;
} OneSided;

static inline double two_sided(OneSided test)
{
	return fmin(1, 2 * fmin(test.p_above, test.p_below));
}

/* Neither sample may be empty. */
OneSided mann_whitney_one_sided(Sorted first, Sorted second, TestChoice choice);
MannWhitney mann_whitney(RankCache *cache, Sorted first, Sorted second, TestChoice choice);
/* The normal form, with the corrections for ties and for continuity. */
double mann_whitney_z(double u, double n1, double n2, double ties);
/* Without ties, the z that a sample must pass for p < level; INFINITY if none can. */
double mann_whitney_critical_z(RankCache *cache, size_t n1, size_t n2, double level, TestChoice choice);
/* The p of two samples of these sizes that are completely apart. */
double mann_whitney_least_p(size_t n1, size_t n2, TestChoice choice);

/* Newcombe's score interval for A12 at 1 - alpha (Statistics in Medicine 25, 2006, method 5), narrowed for ties. */
Interval a12_interval(MannWhitney test, size_t n1, size_t n2, double alpha);
