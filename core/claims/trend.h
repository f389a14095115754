/* The versions at which results changed, and how the latest stand. Each config of the analysis is a version. */
#pragma once

#include "core/analysis/circumstances.h"
#include "core/analysis/claim.h"
#include "core/analysis/version_order.h"
#include "core/stats/change_points.h"

/* The caveats under which a change is not blamed on the version. */
#define CIRCUMSTANCE_CAVEATS (BIT(CAVEAT_OTHER_MACHINE) | BIT(CAVEAT_OTHER_SEEDS) | BIT(CAVEAT_OTHER_BUILD))

typedef struct TargetMove {
	const char *target;
	double change_pct; /* unknown where a centre is 0 */
	bool rose;
} TargetMove;

/* A later stretch of versions against an earlier one. */
typedef struct TrendStep {
	Claim claim; /* its config is the later one's first version, and its baseline the earlier one's last */
	Stretch before, after;
	size_t targets;        /* that its change is over */
	VEC(TargetMove) moved; /* those that differ on their own, the furthest first */
} TrendStep;

typedef struct TrendChange {
	TrendStep step;
	size_t earliest, latest; /* that the first version after it may be; so run `earliest - 1` against `latest` */
} TrendChange;

typedef struct Trend {
	const Analysis *analysis; /* its scopes are the targets */
	MetricId metric;
	double alpha;
	VersionOrder order;
	VersionValues values;
	Circumstances circumstances;
	NameList blank;      /* versions that have no value on any target */
	NameList other_unit; /* as "v3 on lua": not counted, since they count something else */
	bool is_too_short;   /* for any change to be significant */
	VEC(TrendChange) changes;
	TrendStep standing; /* the latest stretch against the best earlier one, which is empty without a change */
} Trend;

/* Those that were asked for, else the first. */
MetricList trend_metrics(const Analysis *analysis);
/* It borrows from the analysis. NULL if the versions have no order, or the metric no history. */
Trend *trend_analyse(Arena *arena, const Analysis *analysis, MetricId metric, Error *error);
/* The median, or the mean, of a stretch's trials on a target; unknown without any. */
double trend_center(const Trend *trend, size_t target, Stretch stretch);
/* What a rise, or a fall, of the metric is called. */
Verdict trend_verdict(MetricId metric, bool rose);
/* There is one more than there are changes. */
Stretch trend_stretch(const Trend *trend, size_t index);
/* The caveats for what changed with a version, on any target. */
unsigned trend_circumstances_at(const Trend *trend, size_t version);
