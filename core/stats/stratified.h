/* One test over several targets, each of which counts equally. */
#pragma once

#include "core/stats/describe.h"
#include "core/stats/mann_whitney.h"

/* A zeroed one has no target yet. */
typedef struct Strata {
	double count, a12_sum, null_variance, placement_variance, degrees;
} Strata;

typedef struct Estimate {
	double value;
	Interval range;
	double p;
} Estimate;

/* Each sample needs two values. */
void strata_add(Strata *strata, Sorted first, Sorted second);
/* The same for values that rounding has blurred: those within `slack` tie, and ties do not narrow the variance. */
void strata_add_rounded(Strata *strata, Sorted first, Sorted second, double slack);
/* The mean A12, by Student's t on the larger of van Elteren's variance and Brunner and Munzel's. */
Estimate strata_a12(Strata strata, double alpha);
/* Its standard error. */
double strata_error(Strata strata);
/* Brunner and Munzel's test of one pair of samples (Biometrical Journal 42, 2000), which allows unequal spreads. */
OneSided brunner_munzel(Sorted first, Sorted second);
/* The geometric mean from the logarithms, with Student's interval; that is unknown where they do not vary. */
Estimate geometric_mean(const double *logs, size_t count, double alpha);
