/* Whether one sample keeps a share of another: the U test against the other scaled down, in each direction. */
#pragma once

#include "core/stats/mann_whitney.h"

enum { MOST_TRIALS_FORETOLD = 1000 };

typedef struct MarginTest {
	double a12; /* against the scaled sample */
	double p_keep, p_lose;
	double q_keep, q_lose; /* the same by Brunner and Munzel */
} MarginTest;

MarginTest margin_test(Sorted first, Sorted second, double margin, TestChoice choice);

typedef struct MedianRatio {
	double value;
	Interval interval; /* the margins that the test does not reject; unknown with too few values */
} MedianRatio;

/* Of the ratios of all pairs, after Hodges and Lehmann; unknown unless all values are positive. `critical_z` is the U
 * test's. */
MedianRatio median_ratio(Sorted first, Sorted second, double critical_z);
/* The trials a side at which a one-sided test finds that A12 four times in five; unknown past MOST_TRIALS_FORETOLD. */
double trials_to_decide(double a12, double level);
