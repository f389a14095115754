/* All configs against each other, over the targets that every one of them has. */
#pragma once

#include "core/analysis/comparison.h"

enum { MOST_CONFIGS_RANKED = 200 };

typedef struct Rank {
	const char *config;
	double mean_rank, score_pct;
	size_t wins, losses;
	size_t targets;         /* on which it has a value, common or not */
	double rank_with_short; /* its mean rank with the trials that died put back; see deaths.h */
} Rank;

typedef struct Ranking {
	MetricId metric;
	VEC(Rank) ranks;            /* the best first */
	NameList used, passed_over; /* targets */
	size_t scored; /* the targets used, less those where all configs have 0, of which there is no percentage */
	double friedman_p, critical_difference;
	bool differ;           /* by Friedman's test, whichever trials died */
	bool denied_by_deaths; /* that test, or a distance between two ranks, is significant only without them */
	ComparisonList pairs;  /* every pair on the targets used, corrected together */
} Ranking;

/* By the first metric. False with one config, or with fewer than two common targets. */
bool ranking_analyse(Arena *arena, const Analysis *analysis, Ranking *ranking, Error *error);
/* By more than the critical difference, whichever trials died. */
bool rank_is_ahead(const Ranking *ranking, const Rank *first, const Rank *second);
/* Fills in the pairs, wins and losses, which take a test for each pair and target. */
void ranking_count_wins(Arena *arena, const Analysis *analysis, Ranking *ranking);
/* The best may be the higher or the lower. */
double percent_of_best(double value, double best);
/* Those of --compare, else each config against every one before it. */
PairList all_pairs(Arena *arena, const Analysis *analysis);
/* The config that is significantly ahead, or NULL. */
const char *comparison_winner(const Comparison *row);
