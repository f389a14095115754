/* Whether each config keeps the margin on each target. Whatever is in doubt is undecided, and never a pass. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/claims/gate_terms.h"
#include "core/stats/margin.h"

/* Why a row is undecided whatever its numbers. */
typedef enum Obstacle {
	OBSTACLE_NONE,
	OBSTACLE_MISSING,
	OBSTACLE_SCALES,
	OBSTACLE_LEFT_OUT,
	OBSTACLE_TOO_FEW,
	OBSTACLE_HORIZON_CUT,
	OBSTACLE_CENSORED,
	OBSTACLE_LAYOUT_GUESSED,
	OBSTACLE_BASELINE_GUESSED,
	OBSTACLE_DAMAGE,
	OBSTACLE_RUNNING,
	OBSTACLE_BUDGET,
	OBSTACLE_MACHINES,
	OBSTACLE_VERSIONS,
	OBSTACLE_INPUTS_LOST,
	/* These stand in the way of what the test alone would rule. */
	OBSTACLE_SURVIVORS,
	OBSTACLE_SPREAD,
	OBSTACLE_CROSSING,
} Obstacle;

typedef struct GateRow {
	Claim claim;                  /* its p is that of a loss; its verdict is the plain comparison's */
	const Comparison *comparison; /* NULL where the summary has no row */
	double ratio, p_keep, q_keep;
	Obstacle obstacle;
	const Side *weak_side; /* the one that is missing, or has trials left out */
	double trials_needed;  /* a side, where more would decide */
	double margin;
	Interval change_pct; /* around the claim's */
	double speed;        /* the config's median execs/s over the baseline's */
	bool is_watched;     /* so its ruling does not count */
} GateRow;

typedef VEC(GateRow) GateRows;

/* By target, metric and pair. The watched rows are one family, and the rest another. False for a metric without a
 * better side, or terms that are wrong. */
bool gate_analyse(Arena *arena, Analysis *analysis, MetricList judged, GateRows *rows, Error *error);
/* The worst of the rows that gate. */
Ruling gate_ruling(GateRows rows);
/* The change in the metric itself that a ratio stands for. */
double gate_change_pct(double ratio, MetricId metric);
/* About how many trials a side would decide the whole gate; unknown where none would. */
double gate_trials_needed(GateRows rows);
/* The trials that bring no value to the test. */
size_t side_left_out(const Side *side);
