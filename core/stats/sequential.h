/* Tests that are looked at after every batch of trials. */
#pragma once

#include "core/stats/mann_whitney.h"

typedef struct Schedule {
	size_t batch, looks;
} Schedule;

/* A U test under Pocock's boundary (Biometrika 64, 1977). */
typedef struct Sequence {
	size_t latest;   /* the trials a side at the latest look; 0 before the first */
	size_t clearest; /* the same at the look with the least p */
	double p;        /* allowing for all looks of the schedule */
} Sequence;

/* The chance that a random walk, looked at so often, at some look has a p as small as `least_p`. */
double sequential_p(double least_p, size_t looks);
double sequential_p_cached(RankCache *cache, double least_p, size_t looks);
/* Each side has `count` values, in the order of launch. */
Sequence sequential_test(RankCache *cache, const double *first, const double *second, size_t count, Schedule schedule,
                         TestChoice choice);
/* For any other test, the share of α that one look may spend: 0.8 at the last, and the rest evenly. 1 without looks. */
double look_share(Schedule schedule, bool is_last);

/* The chances that the whole budget ends in a verdict: in the direction seen so far, and in either. */
typedef struct Prospect {
	double same, any;
} Prospect;

/* From a mean A12 and its standard error after that share of the budget, with α divided among the configs. */
Prospect prospect_of(double a12, double error, double share, double alpha);

/* What one look's p must be under, for sequential_p to be under α. */
double pocock_level(RankCache *cache, double alpha, size_t looks);
/* Whether a test at that share of its budget would have under one chance in ten to be this far behind, were it bound
 * for p = α. */
bool is_futile(double p, double share, double alpha);
