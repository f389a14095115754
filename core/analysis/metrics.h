/* What can be compared between trials. A new metric is a row in core/model/metric_rows.h. */
#pragma once

#include "core/analysis/sample.h"

typedef enum Direction { HIGHER_IS_BETTER, LOWER_IS_BETTER, NO_BETTER_SIDE } Direction;

/* Where a metric is read. */
typedef struct MetricPoint {
	MetricId metric;
	Preset preset;
	double horizon_s;
	double executions; /* for final-at-execs */
	double goal;       /* for time-to-cover */
} MetricPoint;

typedef struct Metric {
	const char *before_unit, *after_unit; /* its title; the unit of coverage goes between where it counts that */
	const char *needs;                    /* what a campaign must hold for it */
	double (*value)(const Member *member, const MetricPoint *reading);
	Direction direction;
	/* What its curve shows at a time; NULL where that is coverage. */
	double (*progress)(const Member *member, const MetricPoint *reading);
	bool of_coverage, is_time;
	bool accrues;          /* so two trials can be compared at any time that both reached */
	bool is_at_end;        /* it does not ask when inputs were found */
	bool is_of_curve;      /* the curve of coverage shows it as it is */
	bool is_area;          /* coverage times hours */
	bool is_rate;          /* of its progress */
	bool is_over_seeds;    /* counted from their coverage */
	bool is_by_executions; /* read at a number of them, not at a time */
	bool chases_baseline;  /* its goal is the baseline's median, so a trial has no value of its own */
	bool is_rare_count;    /* so often 0 that means say more than medians */
	bool is_whole;         /* a count, where it is not of coverage */
	bool is_wait;          /* a trial that never gets there counts as the horizon */
} Metric;

extern const Metric metrics[METRIC_COUNT];

/* By --metric, or by a setting that belongs to one metric. */
bool metrics_asked_for(const Settings *settings);
/* "final edges" */
const char *metric_title(Arena *arena, MetricId metric, Unit unit);
/* Whether a trial can have only whole numbers of it. */
bool metric_is_whole(MetricId metric, Unit unit);
/* A MemberValue; the context is a Reading. */
double member_reading(const Member *member, const void *reading);
/* The fewest executions that one of the selected members had by then. */
double fewest_executions(const Member *members, size_t count, Selection selection, double time_s);
/* The coverage in the last row with at most that many executions. */
double member_coverage_at_executions(const Member *member, double executions);
