/* Times to an event, some of them censored: Kaplan-Meier and the log-rank test. */
#pragma once

#include "core/stats/series.h"

typedef struct Lifetime {
	double time;
	bool happened; /* else it was censored at that time */
} Lifetime;

/* In order of time. */
typedef VEC(Lifetime) LifetimeList;

void lifetimes_sort(LifetimeList *lifetimes);
/* The share that still waits, as steps from (0, 1). Its area up to a horizon is the restricted mean. */
Series kaplan_meier(Arena *arena, LifetimeList lifetimes);
/* The first time at which at most half still wait; unknown when that never comes. */
double survival_median(Series survival);
/* Chi-square with one degree of freedom, with the hypergeometric variance for ties. */
double logrank_p(LifetimeList first, LifetimeList second);
