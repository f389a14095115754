/* Wilcoxon's signed-rank test on paired differences, and Hodges and Lehmann's interval. */
#pragma once

#include "core/stats/mann_whitney.h"

enum { MOST_PAIRS_FOR_EXACT_TEST = 400 };

/* Two-sided. Zeros are dropped and ties share the mean rank; exact over all signs up to MOST_PAIRS_FOR_EXACT_TEST. */
double signed_rank_p(Sorted differences);
/* The normal form, from the sum of the positive ranks among `count` that are not zero. */
double signed_rank_z(double positive_ranks, double count, double ties);
/* The Walsh averages that bound the shift at 1 - alpha or more; unknown when there are too few pairs for that. */
Interval hodges_lehmann_interval(Sorted differences, double alpha);
