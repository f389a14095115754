/* What an experiment could have detected, by resampling its own spread under a shift. */
#pragma once

#include "core/stats/mann_whitney.h"

enum { POWER_RESAMPLES = 2000, POWER_MOST_TRIALS = 1000 };

typedef struct PowerQuestion {
	Sorted spread; /* deviations from the median: of both sides together, or of the paired differences */
	size_t n1, n2;
	bool paired;  /* then n1 pairs face the sign test; else the U test */
	double level; /* what p must be under */
	double effect;
	double least_shift; /* counts cannot move by less than 1 */
	TestChoice test;
	Workers workers; /* share out the resamples */
} PowerQuestion;

typedef struct Power {
	double power;         /* the chance to detect the effect */
	double detectable;    /* the least shift that is detected 80% of the time; unknown if none is */
	double trials_needed; /* per side, to detect the effect 80% of the time; unknown past POWER_MOST_TRIALS */
} Power;

Power power_estimate(RankCache *cache, PowerQuestion question);
