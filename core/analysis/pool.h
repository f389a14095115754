/* The test of `table overall` for any pairs of cells: each pair is a stratum, and counts equally. */
#pragma once

#include "core/analysis/claim.h"
#include "core/analysis/deaths.h"
#include "core/analysis/looks.h"
#include "core/stats/stratified.h"

/* What a config brings from one target. */
typedef struct Entrant {
	const Cell *cell; /* NULL where it lacks the target */
	MetricPoint reading;
	Sample sample; /* under a budget, up to its latest look */
} Entrant;

/* For each target, one for each of the analysis's configs. */
Entrant *entrants_of(Arena *arena, const Analysis *analysis, MetricId metric);
/* With only the trials that were launched first. */
Entrant entrant_at_look(Arena *arena, const Entrant *entrant, size_t trials);
/* Whether it will get no more trials of the budget. */
bool entrant_is_done(const Settings *settings, const Entrant *entrant);
/* Whether both have the trials for a test, and count on one scale. */
bool entrants_compare(const Settings *settings, const Entrant *first, const Entrant *second);

/* A zeroed one is empty. */
typedef struct Pool {
	Strata strata;
	Lead lead; /* with the short trials put back, if `counts_deaths` */
	bool counts_deaths, has_deaths;
} Pool;

/* An empty one that counts deaths if any of the entrants has one. */
Pool pool_for(const Entrant *entrants, size_t count);
/* They must compare. Above 0.5, Â12 favours the first. */
void pool_add(Pool *pool, const Entrant *first, const Entrant *second);
/* Gives the claim its Â12 and its test, at a look that may spend that share of α. */
void pool_state(const Pool *pool, Claim *claim, double alpha, double share);
/* The caveats that come of how the two were made, and of trials left out. */
unsigned entrants_caveats(const Entrant *first, const Entrant *second);
/* The logarithm of its centre, negated where lower is better; unknown where that is 0 or only a bound. */
double entrant_merit(const Settings *settings, const Entrant *entrant);
/* The change of the metric itself, from such a merit over another. */
double merit_change_pct(MetricId metric, double merit);
