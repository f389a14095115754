#include "core/claims/gate.h"
#include "core/analysis/caveats.h"
#include "core/analysis/looks.h"
#include <gsl/gsl_cdf.h>

enum { MOST_ROWS = 100000 };

size_t side_left_out(const Side *side)
{
	size_t count = side->sample.unknown;
	EACH (member, side->cell->members, side->cell->count)
		count += !member_included(member);
	return count;
}

static bool has_test(const Comparison *pair)
{
	return pair->claim.verdict != VERDICT_NOT_COMPARABLE &&
	       MIN(pair->config.sample.values.count, pair->baseline.sample.values.count) >= 2;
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
	if (pair->claim.verdict == VERDICT_NOT_COMPARABLE)
		return OBSTACLE_SCALES;
	return has_test(pair) ? OBSTACLE_NONE : OBSTACLE_TOO_FEW;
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
	    [OBSTACLE_BUDGET] = analysis->settings->trial_budget &&
	                        !budget_is_spent(analysis->settings, pair->config.cell, pair->baseline.cell),
	    [OBSTACLE_MACHINES] = pair->likeness.of[ASPECT_HARDWARE] == MATCH_DIFFERENT,
	    [OBSTACLE_VERSIONS] = pair->likeness.of[ASPECT_VERSIONS] == MATCH_DIFFERENT,
	    [OBSTACLE_INPUTS_LOST] = pair->claim.caveats & BIT(CAVEAT_INPUTS_LOST) && pair->likeness.loses_unevenly,
	};
	for (Obstacle obstacle = 0; obstacle < COUNT_OF(holds); obstacle++)
		if (holds[obstacle])
			return obstacle;
	return OBSTACLE_NONE;
}

double gate_change_pct(double ratio, MetricId metric)
{
	return 100 * ((metrics[metric].direction == LOWER_IS_BETTER ? 1 / ratio : ratio) - 1);
}

static void estimate(const Analysis *analysis, GateRow *row, Sorted first, Sorted second)
{
	const Settings *settings = analysis->settings;
	MetricId metric = row->claim.outcome.metric;
	MedianRatio ratio = median_ratio(
	    first, second,
	    mann_whitney_critical_z(analysis->cache, first.count, second.count, settings->alpha, settings->test));
	double ends[] = {gate_change_pct(ratio.interval.low, metric), gate_change_pct(ratio.interval.high, metric)};
	row->ratio = ratio.value;
	/* A time that is only a bound has no change. */
	if (comparison_censored(row->comparison, CENTER_MEAN))
		return;
	row->claim.change_pct =
	    known_or(gate_change_pct(ratio.value, metric), comparison_change_pct(row->comparison, CENTER_MEAN));
	row->change_pct = (Interval){fmin(ends[0], ends[1]), fmax(ends[0], ends[1])};
}

static void run_test(const Analysis *analysis, GateRow *row)
{
	const unsigned shared =
	    BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_SLOWER) | BIT(CAVEAT_FASTER) | BIT(CAVEAT_ONLY_BY_SPEED);
	const Comparison *pair = row->comparison;
	row->obstacle = obstacle_in_sides(row);
	if (!pair)
		return;
	double speed = side_rate(pair, &pair->config) / side_rate(pair, &pair->baseline);
	row->speed = isfinite(speed) ? speed : NAN;
	row->claim.verdict = pair->claim.verdict;
	row->claim.caveats = likeness_caveats(pair->likeness, pair->reading.metric) | (pair->claim.caveats & shared);
	if (!has_test(pair) || rank_cache_cancelled(analysis->cache))
		return;
	row->obstacle = row->obstacle ? row->obstacle : obstacle_in_circumstances(analysis, pair);
	Sorted first = comparison_turned(pair).first->values, second = comparison_turned(pair).second->values;
	MarginTest test = margin_test(first, second, row->margin, analysis->settings->test);
	estimate(analysis, row, first, second);
	row->p_keep = test.p_keep;
	row->claim.a12 = test.a12;
	row->q_keep = test.q_keep;
	claim_state_test(&row->claim, test.p_lose, NAN, test.q_lose, 1);
}

static double value_with_short(const Member *member, const void *reading)
{
	return member->standing <= STANDING_SHORT ? member_reading(member, reading) : NAN;
}

static bool passes_with_short_trials(const Settings *settings, Comparison pair, double margin, double level)
{
	Arena arena = {0};
	size_t survivors = pair.config.whole.values.count;
	pair.config.sample =
	    cell_sample(&arena, pair.config.cell, (Selection){.put_back = true}, value_with_short, &pair.reading);
	bool passes = pair.config.sample.values.count == survivors;
	if (!passes) {
		MarginTest test = margin_test(comparison_turned(&pair).first->values, comparison_turned(&pair).second->values,
		                              margin, settings->test);
		passes = fmax(test.p_keep, test.q_keep) < level;
	}
	arena_free(&arena);
	return passes;
}

static Obstacle obstacle_to_ruling(const Settings *settings, const GateRow *row, Ruling ruling, double level)
{
	const Comparison *pair = row->comparison;
	if ((ruling == RULING_PASS ? row->q_keep : row->claim.guarded_p_adjusted) >= level)
		return OBSTACLE_SPREAD;
	if (ruling == RULING_PASS && !passes_with_short_trials(settings, *pair, row->margin, level))
		return OBSTACLE_SURVIVORS;
	/* To lose such a margin is to be worse, which must show with the short trials put back too. */
	if (ruling == RULING_FAIL && row->margin <= 1 && pair->claim.with_short_z > gsl_cdf_ugaussian_Pinv(level))
		return OBSTACLE_SURVIVORS;
	/* Ranks say little of counts that are mostly 0. */
	double lead = pair->config.sample.about.mean - row->margin * pair->baseline.sample.about.mean;
	return metrics[pair->reading.metric].is_rare_count && (lead < 0) == (ruling == RULING_PASS) ? OBSTACLE_CROSSING
	                                                                                            : OBSTACLE_NONE;
}

static void rule(const Settings *settings, GateRow *row)
{
	Claim *claim = &row->claim;
	claim->ruling = RULING_UNDECIDED;
	if (row->obstacle || !claim_tested(claim))
		return;
	/* The slack is for 1/40, which is α/2 and not a hair under. */
	double level = settings->alpha / 2 * (1 - 1e-12);
	if (row->p_keep < level || claim->outcome.p_adjusted < level) {
		Ruling ruling = row->p_keep < level ? RULING_PASS : RULING_FAIL;
		row->obstacle = obstacle_to_ruling(settings, row, ruling, level);
		claim->ruling = row->obstacle ? RULING_UNDECIDED : ruling;
		return;
	}
	double needed = trials_to_decide(claim->a12, claim->a12 > 0.5 ? level : level / (double)claim->outcome.m);
	size_t had = MIN(row->comparison->config.sample.values.count, row->comparison->baseline.sample.values.count);
	row->trials_needed = needed <= (double)had ? (double)had + 1 : needed;
}

/* A watched target must not make another's failure harder to show. */
static void rule_all(const Settings *settings, GateRows rows)
{
	Settings one_family = *settings;
	one_family.family = FAMILY_ALL;
	Claim *claims = NEW(Claim, rows.count);
	for (int watched = 0; watched < 2; watched++) {
		size_t count = 0;
		VEC_EACH (row, rows)
			if (row->is_watched == watched)
				claims[count++] = row->claim;
		claims_correct(&one_family, count ? claims : NULL, count, sizeof *claims);
		count = 0;
		VEC_EACH (row, rows)
			if (row->is_watched == watched)
				row->claim = claims[count++];
	}
	free(claims);
	VEC_EACH (row, rows)
		rule(settings, row);
}

Ruling gate_ruling(GateRows rows)
{
	Ruling worst = RULING_NONE;
	VEC_EACH (row, rows)
		if (!row->is_watched)
			worst = MAX(worst, row->claim.ruling);
	return worst ? worst : RULING_UNDECIDED;
}

/* The summary's own, unless it lacks a metric. */
static ComparisonList comparisons_for(Arena *arena, Analysis *analysis, MetricList judged)
{
	EACH (metric, judged.at, judged.count)
		if (!metric_list_has(analysis->metrics, *metric)) {
			ComparisonList rows = compare(arena, analysis, (Question){judged});
			caveats_add(analysis, (Question){judged}, rows);
			return rows;
		}
	return analysis_summary(analysis);
}

static GateRow row_new(const Settings *settings, Pair pair, const char *target, MetricId metric)
{
	return (GateRow){claim_new(pair.config, pair.baseline, target, metric, 0),
	                 NULL,
	                 NAN,
	                 NAN,
	                 NAN,
	                 .trials_needed = NAN,
	                 .margin = gate_margin(settings, metric, target),
	                 .change_pct = {NAN, NAN},
	                 .speed = NAN,
	                 .is_watched = gate_only_watches(settings, target)};
}

bool gate_analyse(Arena *arena, Analysis *analysis, MetricList judged, GateRows *rows, Error *error)
{
	if (!gate_terms_check(analysis, error))
		return false;
	size_t pairs = analysis->pairs.count, first_of[METRIC_COUNT];
	EACH (first, first_of, METRIC_COUNT)
		*first = SIZE_MAX;
	for (size_t i = 0; i < judged.count; i++) {
		if (metrics[judged.at[i]].direction == NO_BETTER_SIDE)
			return error_set(error,
			                 "the gate needs metrics with a better side, such as final or execs, and %s has none",
			                 metric_names[judged.at[i]]);
		first_of[judged.at[i]] = i * pairs;
	}
	if (pairs * judged.count * analysis->scopes.count > MOST_ROWS)
		return error_set(error, "the gate has a limit of 100,000 rows; --configs and --targets choose fewer");
	*rows = (GateRows){0};
	VEC_EACH (scope, analysis->scopes)
		EACH (metric, judged.at, judged.count)
			VEC_EACH (pair, analysis->pairs)
				VEC_PUSH(arena, *rows, row_new(analysis->settings, *pair, scope->target, *metric));
	ComparisonList summary = comparisons_for(arena, analysis, judged);
	VEC_EACH (pair, summary) {
		if (first_of[pair->reading.metric] == SIZE_MAX)
			continue;
		size_t place = (size_t)(pair->scope - analysis->scopes.at) * pairs * judged.count +
		               first_of[pair->reading.metric] + pair->claim.outcome.pair;
		Comparison latest = comparison_at_look(arena, pair, pair->sequence.latest);
		if (place < rows->count)
			rows->at[place].comparison = ARENA_COPY(arena, &latest, 1);
	}
	VEC_EACH (row, *rows)
		run_test(analysis, row);
	rule_all(analysis->settings, *rows);
	return true;
}

/* One failure decides, but a pass takes all. */
double gate_trials_needed(GateRows rows)
{
	double to_pass = 0, to_fail = NAN;
	VEC_EACH (row, rows) {
		if (row->claim.ruling != RULING_UNDECIDED || row->is_watched)
			continue;
		bool leans_to_pass = row->claim.a12 > 0.5;
		to_pass = leans_to_pass && known(to_pass + row->trials_needed) ? fmax(to_pass, row->trials_needed) : NAN;
		to_fail = leans_to_pass ? to_fail : fmin(to_fail, row->trials_needed);
	}
	return known_or(to_fail, to_pass);
}
