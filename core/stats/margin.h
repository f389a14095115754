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
/* The median of the ratios of all pairs; unknown unless all values are positive. */
double median_ratio(Sorted first, Sorted second);
/* The trials a side at which a one-sided test finds that A12 four times in five; unknown past MOST_TRIALS_FORETOLD. */
double trials_to_decide(double a12, double level);
