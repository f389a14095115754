#include "core/analysis/caveats.h"

#include "core/analysis/curves.h"
#include "core/analysis/horizon.h"

bool cell_leaves_out(const Cell *cell)
{
	if (cell)
		EACH (member, cell->members, cell->count)
			if (!member_included(member))
				return true;
	return false;
}

unsigned general_caveats(const Analysis *analysis)
{
	return (analysis->baseline_guessed ? BIT(CAVEAT_BASELINE_GUESSED) : 0) |
	       (analysis->campaign->interim ? BIT(CAVEAT_INTERIM) : 0) |
	       (analysis->pools_versions ? BIT(CAVEAT_POOLED_VERSIONS) : 0) |
	       (analysis->campaign->doubtful ? BIT(CAVEAT_LAYOUT_GUESSED) : 0);
}

double side_rate(const Comparison *row, const Side *side)
{
	return cell_describe(side->cell, row->selection, member_metric, &(MetricId){METRIC_EXECS}).median;
}

enum { BAND_STEPS = 200 };

/* The quartiles of a cell's coverage at one time. */
typedef struct Quartiles {
	double q1, q3;
	bool is_settled, has_trials;
} Quartiles;

/* Rows of one target share their baseline, and rows of several metrics both sides, so bands are worked out once. */
static Quartiles *bands_of(Map *bands, const Comparison *row, const Cell *cell)
{
	const double key[] = {(double)(cell - row->scope->cells.at), row->reading.horizon_s, row->selection.group,
	                      row->selection.put_back};
	MapEntry *entry = map_entry(bands, (Span){(const char *)key, sizeof key});
	if (!entry->value)
		entry->value = ARENA_NEW(&bands->keys, Quartiles, BAND_STEPS);
	return entry->value;
}

static Quartiles band_at(Quartiles *bands, const Comparison *row, const Cell *cell, int step)
{
	if (!bands[step].is_settled) {
		double time_s = row->reading.horizon_s * (step + 0.5) / BAND_STEPS;
		Description about = cell_describe(cell, row->selection, member_coverage_at, &time_s);
		bands[step] = (Quartiles){about.q1, about.q3, true, about.count > 0};
	}
	return bands[step];
}

static bool bands_apart(Quartiles a, Quartiles b)
{
	return a.q1 > b.q3 || b.q1 > a.q3;
}

static Quartiles final_band(const Comparison *row, const Cell *cell)
{
	Description about = cell_describe(cell, row->selection, member_metric, &(MetricId){METRIC_FINAL});
	return (Quartiles){.q1 = about.q1, .q3 = about.q3};
}

static bool diverges_late(Map *bands, const Comparison *row)
{
	enum { MOST_APART = BAND_STEPS / 4 };
	const Cell *ours = row->config.cell, *theirs = row->baseline.cell;
	if (!bands_apart(final_band(row, ours), final_band(row, theirs)))
		return false;
	Quartiles *our_bands = bands_of(bands, row, ours), *their_bands = bands_of(bands, row, theirs);
	for (int step = BAND_STEPS - 1, apart = 0; step >= 0; step--) {
		Quartiles a = band_at(our_bands, row, ours, step), b = band_at(their_bands, row, theirs, step);
		apart += bands_apart(a, b);
		if (apart > MOST_APART || (step == BAND_STEPS - 1 && (!a.has_trials || !b.has_trials)))
			return false;
	}
	return true;
}

static bool wins_only_by_speed(const Analysis *analysis, const Comparison *row)
{
	bool config_wins = row->claim.verdict == VERDICT_BETTER;
	const Side *sides[2] = {config_wins ? &row->config : &row->baseline, config_wins ? &row->baseline : &row->config};
	if (!(side_rate(row, sides[0]) > 1.1 * side_rate(row, sides[1])))
		return false;
	MetricPoint reading = {.metric = METRIC_FINAL_AT_EXECS, .executions = NAN};
	EACH (side, sides, 2)
		reading.executions = fmin(reading.executions, fewest_executions((*side)->cell->members, (*side)->cell->count,
		                                                                row->selection, row->reading.horizon_s));
	Arena arena = {0};
	Sample winner = cell_sample(&arena, sides[0]->cell, row->selection, member_reading, &reading);
	Sample loser = cell_sample(&arena, sides[1]->cell, row->selection, member_reading, &reading);
	MannWhitney test = compare_values(analysis, winner.values, loser.values, HIGHER_IS_BETTER);
	arena_free(&arena);
	return known(test.p) && !(test.a12 > 0.5 && test.p < analysis->settings->alpha);
}

static const Member *deciding_trial(const Analysis *analysis, const Comparison *row)
{
	for (int choice = 0; choice < 4; choice++) {
		Sorted values[2] = {row->config.sample.values, row->baseline.sample.values};
		const Sample *sample = choice < 2 ? &row->config.sample : &row->baseline.sample;
		bool lowest = choice % 2;
		values[choice / 2].at += lowest;
		values[choice / 2].count--;
		double p = compare_values(analysis, values[0], values[1], HIGHER_IS_BETTER).p;
		if ((p * row->claim.outcome.hurdle < analysis->settings->alpha) != verdict_significant(row->claim.verdict))
			return sample->observations[lowest ? 0 : sample->values.count - 1].member;
	}
	return NULL;
}

static double first_row_time(const Member *member, const void *unused)
{
	(void)unused;
	return member->coverage && member->coverage->curve.series.count ? series_point(member->coverage->curve.series, 0).x
	                                                                : NAN;
}

/* The area between two times. An unknown start stands for each trial's own first row. */
static double area_within(const Member *member, const void *stretch_s)
{
	const Interval *stretch = stretch_s;
	Series series = member->coverage ? member->coverage->curve.series : (Series){0};
	return series_area(series, stretch->high) -
	       series_area(series, fmin(known_or(stretch->low, first_row_time(member, NULL)), stretch->high));
}

static bool decides_otherwise(const Analysis *analysis, const Comparison *row, double config_from_s,
                              double baseline_from_s)
{
	Arena arena = {0};
	double horizon_s = row->reading.horizon_s;
	Sample ours =
	    cell_sample(&arena, row->config.cell, row->selection, area_within, &(Interval){config_from_s, horizon_s});
	Sample theirs =
	    cell_sample(&arena, row->baseline.cell, row->selection, area_within, &(Interval){baseline_from_s, horizon_s});
	MannWhitney test = compare_values(analysis, ours.values, theirs.values, HIGHER_IS_BETTER);
	arena_free(&arena);
	bool significant = test.p * row->claim.outcome.hurdle < analysis->settings->alpha;
	return significant != verdict_significant(row->claim.verdict) ||
	       (significant && (test.a12 > 0.5) != (row->test.a12 > 0.5));
}

/*
 * The area takes a curve to be flat before its first row. Where the sides' rows begin at different times, the stretch
 * is left out for both. Where it is long, each side in turn is taken to have had nothing until its first row.
 */
static bool start_could_decide(const Analysis *analysis, const Comparison *row)
{
	Description ours = cell_describe(row->config.cell, row->selection, first_row_time, NULL),
	            theirs = cell_describe(row->baseline.cell, row->selection, first_row_time, NULL);
	double latest_s = fmax(ours.max, theirs.max), horizon_s = row->reading.horizon_s;
	if (fabs(ours.median - theirs.median) > 0.002 * horizon_s && decides_otherwise(analysis, row, latest_s, latest_s))
		return true;
	return latest_s > (1 - SHORT_SHARE) * horizon_s &&
	       (decides_otherwise(analysis, row, NAN, 0) || decides_otherwise(analysis, row, 0, NAN));
}

static void add_caveats_of_test(const Analysis *analysis, Map *bands, Comparison *row)
{
	MetricId metric = row->reading.metric;
	Description ours = row->config.sample.about, theirs = row->baseline.sample.about;
	double speed = side_rate(row, &row->config) / side_rate(row, &row->baseline);
	bool decided = row->claim.verdict == VERDICT_BETTER || row->claim.verdict == VERDICT_WORSE,
	     covers = metrics[metric].of_coverage;
	bool at_budget = metrics[metric].is_by_executions && known(row->scope->budget);
	Center center = analysis->settings->center;
	/* These two repeat the plain test, which under a budget or a guard is not the one that decides. */
	bool is_plain = !analysis->settings->trial_budget;
	bool is_overruled =
	    row->claim.outcome.p_adjusted < analysis->settings->alpha && !verdict_significant(row->claim.verdict);
	is_plain &= !is_overruled;
	row->claim.fragile_on = is_plain ? deciding_trial(analysis, row) : NULL;
	const bool holds[CAVEAT_COUNT] = {
	    [CAVEAT_WIDE_IQR] = row->claim.verdict == VERDICT_BETTER && ours.iqr > 2 * theirs.iqr,
	    [CAVEAT_LATE_DIVERGENCE] = metrics[metric].is_of_curve && diverges_late(bands, row),
	    [CAVEAT_SLOWER] = speed<0.8, [CAVEAT_FASTER] = speed> 1.25,
	    [CAVEAT_TINY_CHANGE] =
	        verdict_significant(row->claim.verdict) && fabs(ours.median - theirs.median) < 0.005 * fabs(theirs.median),
	    [CAVEAT_ONLY_BY_SPEED] =
	        decided && covers && !metrics[metric].is_by_executions && wins_only_by_speed(analysis, row),
	    [CAVEAT_CANNOT_REJECT] = row->claim.outcome.cannot_reject,
	    [CAVEAT_FRAGILE] = row->claim.fragile_on != NULL,
	    [CAVEAT_HORIZON_CUT] =
	        !at_budget && row->reading.horizon_s < SHORT_SHARE * fmax(cell_median_end(row->config.cell),
	                                                                  cell_median_end(row->baseline.cell)),
	    [CAVEAT_UNKNOWN_START] = is_plain && metrics[metric].is_area && start_could_decide(analysis, row),
	    [CAVEAT_CENSORED] = comparison_censored(row, center),
	};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		row->claim.caveats |= holds[caveat] ? BIT(caveat) : 0;
}

typedef struct CaveatReview {
	const Analysis *analysis;
	ComparisonList rows;
	VEC(size_t) starts; /* of each target's rows, and then their end */
} CaveatReview;

static void review_target(void *context, size_t target)
{
	const CaveatReview *review = context;
	Map bands = {0};
	for (size_t i = review->starts.at[target]; i < review->starts.at[target + 1]; i++)
		if (claim_tested(&review->rows.at[i].claim))
			add_caveats_of_test(review->analysis, &bands, &review->rows.at[i]);
	map_free(&bands);
}

static void add_put_back_verdicts(const Analysis *analysis, Question question, ComparisonList rows)
{
	Arena arena = {0};
	question.selection.put_back = true;
	ComparisonList restored = compare(&arena, analysis, question);
	for (size_t i = 0; i < rows.count; i++) {
		rows.at[i].claim.put_back_verdict = restored.at[i].claim.verdict;
		if (restored.at[i].claim.verdict != rows.at[i].claim.verdict)
			rows.at[i].claim.caveats |= BIT(CAVEAT_RESTS_ON_LEFT_OUT);
	}
	arena_free(&arena);
}

void caveats_add(const Analysis *analysis, Question question, ComparisonList rows)
{
	CaveatReview review = {analysis, rows};
	bool any_left_out = false;
	VEC_EACH (row, rows) {
		bool left_out = cell_leaves_out(row->config.cell) || cell_leaves_out(row->baseline.cell);
		any_left_out |= left_out;
		row->likeness = provenance_compare(row->config.cell, row->baseline.cell);
		row->claim.caveats |= general_caveats(analysis) | likeness_caveats(row->likeness, row->reading.metric);
		if (left_out || row->config.sample.unknown || row->baseline.sample.unknown)
			row->claim.caveats |= BIT(CAVEAT_TRIALS_LEFT_OUT);
		if (analysis->settings->stop != STOP_TARGETS && analysis->scopes.count > 1 && row->config.config)
			row->claim.caveats |= BIT(CAVEAT_NOT_THE_AIM);
		if (row == rows.at || row->scope != row[-1].scope)
			VEC_PUSH(NULL, review.starts, (size_t)(row - rows.at));
	}
	VEC_PUSH(NULL, review.starts, rows.count);
	workers_share(comparison_workers(analysis, rows), review.starts.count - 1, review_target, &review);
	free(review.starts.at);
	if (any_left_out && !question.selection.group)
		add_put_back_verdicts(analysis, question, rows);
}
