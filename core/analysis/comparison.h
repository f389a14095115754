/* One config against its baseline, on one target, by one metric. */
#pragma once

#include "core/analysis/claim.h"
#include "core/analysis/likeness.h"
#include "core/analysis/sample.h"
#include "core/stats/sequential.h"

typedef struct Side {
	const char *config;
	const Cell *cell; /* NULL where the config lacks the target */
	Sample sample;    /* under a budget, the trials of the look that the row rests on */
	Sample whole;     /* all, whatever the looks */
} Side;

typedef struct SidePair {
	const Sample *first, *second;
} SidePair;

typedef struct Comparison {
	const Scope *scope;
	MetricPoint reading;
	Selection selection;
	Side baseline, config;
	MannWhitney test;  /* turned so that above 0.5 the config is better; unknown where there is no test */
	Sequence sequence; /* zeroed without a budget */
	Likeness likeness; /* of its sides; set by caveats_add */
	Claim claim;       /* its caveats are set by caveats_add */
} Comparison;

/* A zeroed field stands for what the analysis has. */
typedef struct Question {
	MetricList metrics;
	PairList pairs;
	Selection selection;
	double horizon_share; /* of each target's horizon */
	bool skip_missing;    /* no rows for a target that a side lacks */
} Question;

/* By target, metric and pair; corrected among themselves, and without caveats. */
ComparisonList compare(Arena *arena, const Analysis *analysis, Question question);
/* Those that work on so many rows: a few are not worth starting threads for. */
Workers comparison_workers(const Analysis *analysis, ComparisonList rows);
/* The U test of `config` against `baseline`, turned as Comparison.test is. */
MannWhitney compare_values(const Analysis *analysis, Sorted config, Sorted baseline, Direction direction);
/* Whether the median, or the mean, of a side rests on trials that never got there. */
bool comparison_censored(const Comparison *row, Center center);
/* Unknown where the baseline has 0, or a centre is only a bound. */
double comparison_change_pct(const Comparison *row, Center center);
/* At the horizon, and with the goal of the first baseline. */
MetricPoint scope_reading(const Analysis *analysis, const Scope *scope, MetricId metric);
/* The included trials at the horizon; empty where they count coverage in several units. */
Description cell_describe_metric(const Analysis *analysis, const Cell *cell, MetricId metric);
/* The analysis's own comparisons, with caveats. They are computed once. */
ComparisonList analysis_summary(Analysis *analysis);
ClaimList comparison_claims(Arena *arena, ComparisonList rows);
/* False when a metric that was asked for is not in the data, or none is. */
bool analysis_check_metrics(const Analysis *analysis, Error *error);

/* The two sides in the order in which a first that is larger speaks for the config. */
static inline SidePair comparison_turned(const Comparison *row)
{
	return metrics[row->reading.metric].direction == LOWER_IS_BETTER
	           ? (SidePair){&row->baseline.sample, &row->config.sample}
	           : (SidePair){&row->config.sample, &row->baseline.sample};
}

/* The same at another look, or with all trials for 0. */
Comparison comparison_at_look(Arena *arena, const Comparison *row, size_t trials);

static inline MetricList one_metric(MetricId metric)
{
	return (MetricList){{metric}, 1};
}
