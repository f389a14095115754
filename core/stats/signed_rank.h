/* Wilcoxon's signed-rank test on paired differences. */
#pragma once

#include "core/stats/mann_whitney.h"

enum { MOST_PAIRS_FOR_EXACT_TEST = 400 };

/* Two-sided. Zeros are dropped and ties share the mean rank; exact over all signs up to MOST_PAIRS_FOR_EXACT_TEST. */
double signed_rank_p(Sorted differences);
/* The normal form, from the sum of the positive ranks among `count` that are not zero. */
double signed_rank_z(double positive_ranks, double count, double ties);
