/* One answer over all targets, for each config and metric. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/analysis/looks.h"
#include "core/stats/stratified.h"

typedef struct Overall {
	Claim claim;                    /* of these targets; its change is the geometric mean's */
	VEC(const Comparison *) tested; /* a row for each target that counts */
	NameList wins, losses, untested;
	Estimate ratio; /* of programs like these; above 1 the config is better */
	double mean_change_pct, median_change_pct, p_signed_rank;
	const char *carrier; /* the target without which the result is another, or NULL */
	double change_without_pct;
	bool significant_without;
	unsigned common_caveats; /* those that most of its targets carry */
	/* Under a budget: */
	size_t trials; /* a side, at its look */
	double share;  /* of α, that this look may spend; else 1 */
	Advice advice;
} Overall;

/* By metric and pair. They are computed once. */
OverallList analysis_overall(Analysis *analysis);
/* For a decided claim after that share of the budget, short of all of it; α is divided among the configs. */
Advice overall_advice(const Claim *claim, Strata strata, double share, double alpha);
/* The config's centre over the baseline's, or for a time the reverse; unknown where one is 0 or only a bound. */
double comparison_ratio(const Settings *settings, const Comparison *row);
