/* A U test that is looked at after every batch, with Pocock's boundary (Biometrika 64, 1977). */
#pragma once

#include "core/stats/mann_whitney.h"

typedef struct Schedule {
	size_t batch, looks;
} Schedule;

typedef struct Sequence {
	size_t trials;      /* a side, at the latest look; 0 before the first */
	MannWhitney latest; /* the test at that look */
	double a12;         /* at the look with the least p, which gives the direction */
	double p;           /* allowing for all looks of the schedule */
} Sequence;

static inline Sequence no_sequence(void)
{
	return (Sequence){0, {NAN, NAN, NAN, NAN, false}, NAN, NAN};
}

/* The chance that a random walk, looked at so often, at some look has a p as small as `least_p`. */
double sequential_p(double least_p, size_t looks);
/* Each side has `count` values, in the order of launch. */
Sequence sequential_test(RankCache *cache, const double *first, const double *second, size_t count, Schedule schedule,
                         TestChoice choice);
