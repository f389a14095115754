#include "core/claims/gate.h"

enum { MOST_ROWS = 100000 };

size_t side_left_out(const Side *side)
{
	size_t count = side->sample.unknown;
	EACH (member, side->cell->members, side->cell->count)
		count += !member_included(member);
	return count;
}

static Obstacle obstacle_in_sides(GateRow *row)
{
	const Comparison *pair = row->comparison;
	if (!pair)
		return OBSTACLE_MISSING;
	const Side *const sides[] = {&pair->config, &pair->baseline};
	EACH (side, sides, COUNT_OF(sides)) {
		row->weak_side = *side;
		if (!(*side)->cell)
			return OBSTACLE_MISSING;
		if (5 * side_left_out(*side) >= (*side)->cell->count)
			return OBSTACLE_LEFT_OUT;
	}
	return pair->claim.verdict == VERDICT_NOT_COMPARABLE ? OBSTACLE_SCALES
	       : !known(pair->test.p)                        ? OBSTACLE_TOO_FEW
	                                                     : OBSTACLE_NONE;
}

static Obstacle obstacle_in_circumstances(const Analysis *analysis, const Comparison *pair)
{
	const bool holds[] = {
	    [OBSTACLE_HORIZON_CUT] = (pair->claim.caveats & BIT(CAVEAT_HORIZON_CUT)) != 0,
	    [OBSTACLE_CENSORED] = comparison_censored(pair, CENTER_MEAN),
	    [OBSTACLE_LAYOUT_GUESSED] = analysis->campaign->doubtful,
	    [OBSTACLE_BASELINE_GUESSED] = analysis->baseline_guessed,
	    [OBSTACLE_DAMAGE] = notices_count(analysis->campaign->notices, SEVERITY_DAMAGE) > 0,
	    [OBSTACLE_RUNNING] = analysis->campaign->interim,
	    [OBSTACLE_BUDGET] = pair->sequence.trials < (size_t)analysis->settings->trial_budget,
	};
	for (Obstacle obstacle = 0; obstacle < COUNT_OF(holds); obstacle++)
		if (holds[obstacle])
			return obstacle;
	return OBSTACLE_NONE;
}

static void run_test(const Analysis *analysis, GateRow *row)
{
	const Comparison *pair = row->comparison;
	row->obstacle = obstacle_in_sides(row);
	if (!pair || !known(pair->test.p) || rank_cache_cancelled(analysis->cache))
		return;
	row->obstacle = row->obstacle ? row->obstacle : obstacle_in_circumstances(analysis, pair);
	Sorted first = comparison_turned(pair).first->values, second = comparison_turned(pair).second->values;
	MarginTest test = margin_test(first, second, analysis->settings->margin, analysis->settings->test);
	row->ratio = median_ratio(first, second);
	row->p_keep = test.p_keep;
	row->claim.a12 = test.a12;
	row->claim.outcome.p = test.p_lose;
}

static void rule(const Settings *settings, GateRow *row)
{
	Claim *claim = &row->claim;
	/* The slack is for 1/40, which is α/2 and not a hair under. */
	double level = settings->alpha / 2 * (1 - 1e-12);
	claim->ruling = row->obstacle                       ? RULING_UNDECIDED
	                : row->p_keep < level               ? RULING_PASS
	                : claim->outcome.p_adjusted < level ? RULING_FAIL
	                                                    : RULING_UNDECIDED;
	if (row->obstacle || claim->ruling != RULING_UNDECIDED)
		return;
	double needed = trials_to_decide(claim->a12, claim->a12 > 0.5 ? level : level / (double)claim->outcome.m);
	size_t had = MIN(row->comparison->config.sample.values.count, row->comparison->baseline.sample.values.count);
	row->trials_needed = needed <= (double)had ? (double)had + 1 : needed;
}

bool gate_analyse(Arena *arena, Analysis *analysis, GateRows *rows, Error *error)
{
	MetricId metric = analysis->metrics.at[0];
	if (metrics[metric].is_rare_count || metrics[metric].direction == NO_BETTER_SIDE)
		return error_set(error,
		                 "the gate needs a positive metric with a better side, such as final or execs, and %s is none",
		                 metric_names[metric]);
	if (analysis->pairs.count * analysis->scopes.count > MOST_ROWS)
		return error_set(error, "the gate has a limit of 100,000 rows; --configs and --targets choose fewer");
	*rows = (GateRows){0};
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (pair, analysis->pairs)
			VEC_PUSH(arena, *rows,
			         (GateRow){claim_new(pair->config, pair->baseline, scope->target, metric, 0), NULL, NAN, NAN,
			                   .trials_needed = NAN});
	ComparisonList summary = analysis_summary(analysis);
	VEC_EACH (pair, summary) {
		size_t place = (size_t)(pair->scope - analysis->scopes.at) * analysis->pairs.count + pair->claim.outcome.pair;
		if (pair->reading.metric == metric && place < rows->count)
			rows->at[place].comparison = pair;
	}
	VEC_EACH (row, *rows)
		run_test(analysis, row);
	/* With one metric and all as pair 0, every choice of family makes one of all rows. */
	family_correct(analysis->settings, rows->count ? &rows->at->claim.outcome : NULL, rows->count, sizeof(GateRow));
	VEC_EACH (row, *rows)
		rule(analysis->settings, row);
	return true;
}

/* One failure decides, but a pass takes all. */
double gate_trials_needed(GateRows rows)
{
	double to_pass = 0, to_fail = NAN;
	VEC_EACH (row, rows) {
		if (row->claim.ruling != RULING_UNDECIDED)
			continue;
		bool leans_to_pass = row->claim.a12 > 0.5;
		to_pass = leans_to_pass && known(to_pass + row->trials_needed) ? fmax(to_pass, row->trials_needed) : NAN;
		to_fail = leans_to_pass ? to_fail : fmin(to_fail, row->trials_needed);
	}
	return known_or(to_fail, to_pass);
}
