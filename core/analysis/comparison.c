#include "core/analysis/comparison.h"

#include "core/analysis/deaths.h"
#include "core/analysis/groups.h"
#include "core/analysis/looks.h"
#include "core/analysis/scales.h"
#include "core/stats/sign_test.h"
#include "core/stats/split_test.h"
#include "core/stats/stratified.h"

MannWhitney compare_values(const Analysis *analysis, Sorted config, Sorted baseline, Direction direction)
{
	if (config.count < 2 || baseline.count < 2)
		return (MannWhitney){NAN, NAN, NAN, NAN, false};
	bool turned = direction == LOWER_IS_BETTER;
	return mann_whitney(analysis->cache, turned ? baseline : config, turned ? config : baseline,
	                    analysis->settings->test);
}

static MetricPoint reading_for(const Analysis *analysis, const Scope *scope, MetricId metric, Question question)
{
	MetricPoint reading = {metric, analysis->settings->preset, scope->horizon_s, scope->equal_executions, NAN};
	if (question.horizon_share == 0)
		return reading;
	reading.horizon_s *= question.horizon_share;
	if (metrics[metric].is_by_executions)
		reading.executions = fmin(reading.executions,
		                          fewest_executions(scope->members, scope->count, (Selection){0}, reading.horizon_s));
	return reading;
}

static Sample side_sample(Arena *arena, const Comparison *row, const Cell *cell)
{
	const MetricPoint *reading = &row->reading;
	bool stored = !metrics[reading->metric].chases_baseline && !(reading->horizon_s < row->scope->horizon_s);
	return stored ? cell_sample(arena, cell, row->selection, member_metric, &reading->metric)
	              : cell_sample(arena, cell, row->selection, member_reading, reading);
}

static bool is_censored(const Comparison *row, Sorted times, Center center)
{
	return times.count && times.at[center == CENTER_MEAN ? times.count - 1 : times.count / 2] >= row->reading.horizon_s;
}

bool comparison_censored(const Comparison *row, Center center)
{
	return metrics[row->reading.metric].is_wait && (is_censored(row, row->config.sample.values, center) ||
	                                                is_censored(row, row->baseline.sample.values, center));
}

double comparison_change_pct(const Comparison *row, Center center)
{
	double before = description_center(row->baseline.sample.about, center),
	       after = description_center(row->config.sample.about, center);
	return before == 0 || comparison_censored(row, center) ? NAN : 100 * (after - before) / fabs(before);
}

/* `taken` has a place for each cell of the scope, since a cell is a side of many rows. */
static void take_samples(Arena *arena, Comparison *row, Sample *taken)
{
	bool depends_on_pair = metrics[row->reading.metric].chases_baseline;
	if (depends_on_pair) {
		MetricPoint final = row->reading;
		final.metric = METRIC_FINAL;
		row->reading.goal = cell_describe(row->baseline.cell, row->selection, member_reading, &final).median;
	}
	Side *const sides[] = {&row->baseline, &row->config};
	EACH (side, sides, COUNT_OF(sides)) {
		const Cell *cell = (*side)->cell;
		Sample own = {0}, *sample = cell && !depends_on_pair ? &taken[cell - row->scope->cells.at] : &own;
		if (!sample->observations)
			*sample = side_sample(arena, row, cell);
		(*side)->sample = (*side)->whole = *sample;
	}
}

Comparison comparison_at_look(Arena *arena, const Comparison *row, size_t trials)
{
	Comparison look = *row;
	look.config.sample = trials ? sample_at_look(arena, &row->config.whole, trials) : row->config.whole;
	look.baseline.sample = trials ? sample_at_look(arena, &row->baseline.whole, trials) : row->baseline.whole;
	return look;
}

/* A row rests on the latest look, unless the boundary was crossed more clearly at an earlier one. */
static void choose_look(Arena *arena, const Analysis *analysis, Comparison *row)
{
	Sequence sequence = row->sequence = look_at(analysis, comparison_turned(row).first, comparison_turned(row).second);
	*row = comparison_at_look(arena, row, sequence.latest);
	if (!(sequence.p < analysis->settings->alpha) || sequence.clearest == sequence.latest)
		return;
	MannWhitney latest =
	    compare_values(analysis, row->config.sample.values, row->baseline.sample.values, HIGHER_IS_BETTER);
	*row = comparison_at_look(arena, row, sequence.clearest);
	MannWhitney earlier =
	    compare_values(analysis, row->config.sample.values, row->baseline.sample.values, HIGHER_IS_BETTER);
	if (latest.p >= analysis->settings->alpha || (latest.a12 > 0.5) != (earlier.a12 > 0.5))
		row->claim.caveats |= BIT(CAVEAT_OVERTAKEN);
}

static void state_guards(Arena *arena, const Settings *settings, Comparison *row)
{
	Claim *claim = &row->claim;
	const Cell *ours = row->config.cell, *theirs = row->baseline.cell;
	claim->guard_p = two_sided(brunner_munzel(row->config.sample.values, row->baseline.sample.values));
	if (row->selection.group && settings->group_by == GROUP_RELATIVE && claim->p < settings->alpha) {
		double split_p =
		    split_test_p(cell_by_rate(arena, ours, &row->reading), cell_by_rate(arena, theirs, &row->reading),
		                 (size_t)row->selection.group - 1, (size_t)settings->groups);
		claim->guard_caveat = split_p > claim->guard_p ? CAVEAT_GROUPED_APART : claim->guard_caveat;
		claim->guard_p = fmax(claim->guard_p, split_p);
	}
	/* A group may hold so few noisy trials that all lie on one side of the others by chance. */
	size_t fewer = MIN(row->config.sample.values.count, row->baseline.sample.values.count);
	if (row->selection.group && fewer < 5 &&
	    3 * fewer <= row->config.sample.values.count + row->baseline.sample.values.count)
		claim->guard_p = fmax(claim->guard_p, sign_test(fewer, 0));
	/* Allowing for the looks is dear, and a guard matters only where the test itself is significant. */
	if (settings->trial_budget)
		claim->guard_p = claim->guard_p > claim->p && claim->outcome.p < settings->alpha
		                     ? sequential_p(claim->guard_p, schedule_of(settings).looks)
		                     : NAN;
	if (!row->selection.put_back && !row->selection.group &&
	    (cell_has_deaths(ours, row->reading.metric) || cell_has_deaths(theirs, row->reading.metric)))
		claim->with_short_z = lead_z(lead_with_short_trials(&row->config.sample, &row->baseline.sample, row->reading));
}

static void state_test(Arena *arena, const Analysis *analysis, Comparison *row)
{
	const Settings *settings = analysis->settings;
	Claim *claim = &row->claim;
	size_t ours = row->config.sample.values.count, theirs = row->baseline.sample.values.count;
	claim->a12 = row->test.a12;
	claim->a12_range = a12_interval(row->test, ours, theirs, settings->alpha);
	claim_state_test(claim, row->test.p, mann_whitney_least_p(ours, theirs, settings->test), NAN, 1);
	if (settings->trial_budget) {
		claim->outcome.p = row->sequence.p;
		claim->outcome.least_p =
		    sequential_p_cached(analysis->cache, claim->outcome.least_p, schedule_of(settings).looks);
	}
	state_guards(arena, settings, row);
}

typedef struct Tests {
	const Analysis *analysis;
	ComparisonList rows;
	Arena *arenas; /* one for each row */
} Tests;

static void run_test(void *context, size_t item)
{
	const Tests *tests = context;
	const Analysis *analysis = tests->analysis;
	Comparison *row = &tests->rows.at[item];
	const Metric *metric = &metrics[row->reading.metric];
	bool unlike = metric->of_coverage && row->config.sample.values.count && row->baseline.sample.values.count &&
	              scale_gap(analysis->settings, row->baseline.cell, row->config.cell).kind;
	bool has_looks = analysis->settings->trial_budget > 0;
	if (has_looks && !unlike)
		choose_look(&tests->arenas[item], analysis, row);
	bool waits = has_looks && !row->sequence.latest;
	row->test = compare_values(analysis, unlike || waits ? (Sorted){0} : row->config.sample.values,
	                           row->baseline.sample.values, metric->direction);
	if (known(row->test.p))
		state_test(&tests->arenas[item], analysis, row);
	row->claim.verdict = !row->config.config ? VERDICT_NONE : unlike ? VERDICT_NOT_COMPARABLE : VERDICT_TOO_FEW;

	row->claim.change_pct = unlike ? NAN : comparison_change_pct(row, analysis->settings->center);
}

Workers comparison_workers(const Analysis *analysis, ComparisonList rows)
{
	/* A test's time grows with its pairs of trials. */
	enum { FEWEST_PAIRS_SHARED = 1600 };
	size_t pairs = 0;
	VEC_EACH (row, rows)
		pairs += row->config.sample.values.count * row->baseline.sample.values.count;
	return pairs >= FEWEST_PAIRS_SHARED ? analysis->cache->workers : (Workers){0};
}

ComparisonList compare(Arena *arena, const Analysis *analysis, Question question)
{
	MetricList chosen = question.metrics.count ? question.metrics : analysis->metrics;
	PairList pairs = question.pairs.count ? question.pairs : analysis->pairs;
	/* Rows that only say "missing" would grow with configs times targets, not with the input. */
	bool sparse = question.skip_missing || pairs.count * analysis->scopes.count > 1000 + 4 * analysis->members.count;
	size_t most = sparse ? 0 : analysis->scopes.count * chosen.count * pairs.count;
	ComparisonList rows = {most ? ARENA_NEW(arena, Comparison, most) : NULL, 0, most};
	VEC_EACH (scope, analysis->scopes)
		EACH (metric, chosen.at, chosen.count) {
			if (sparse && scope->cells.count < 2)
				continue;
			MetricPoint reading = reading_for(analysis, scope, *metric, question);
			Sample *taken = ARENA_NEW(arena, Sample, scope->cells.count);
			VEC_EACH (pair, pairs) {
				Comparison row = {.scope = scope,
				                  .reading = reading,
				                  .selection = question.selection,
				                  .baseline = {pair->baseline, scope_cell(scope, pair->baseline)},
				                  .config = {pair->config, scope_cell(scope, pair->config)},

				                  .claim = claim_new(pair->config, pair->baseline, scope->target, *metric,
				                                     (size_t)(pair - pairs.at))};
				if (sparse ? !row.baseline.cell || !row.config.cell : !row.baseline.cell && !row.config.cell)
					continue;
				take_samples(arena, &row, taken);
				VEC_PUSH(arena, rows, row);
			}
		}
	Tests tests = {analysis, rows, NEW(Arena, rows.count)};
	workers_share(comparison_workers(analysis, rows), rows.count, run_test, &tests);
	EACH (own, tests.arenas, rows.count)
		arena_adopt(arena, own);
	free(tests.arenas);
	CLAIMS_DECIDE(analysis->settings, rows);
	return rows;
}

MetricPoint scope_reading(const Analysis *analysis, const Scope *scope, MetricId metric)
{
	MetricPoint reading = reading_for(analysis, scope, metric, (Question){0});
	if (metrics[metric].chases_baseline)
		reading.goal = cell_describe(scope_cell(scope, analysis->pairs.at[0].baseline), (Selection){0}, member_metric,
		                             &(MetricId){METRIC_FINAL})
		                   .median;
	return reading;
}

Description cell_describe_metric(const Analysis *analysis, const Cell *cell, MetricId metric)
{
	const Selection included = {0};
	if (metrics[metric].of_coverage && cell->mixed_units)
		return describe((Sorted){0});
	if (!metrics[metric].chases_baseline)
		return cell_describe(cell, included, member_metric, &metric);
	MetricPoint reading = scope_reading(analysis, cell->scope, metric);
	return cell_describe(cell, included, member_reading, &reading);
}

ClaimList comparison_claims(Arena *arena, ComparisonList rows)
{
	ClaimList claims = {0};
	VEC_EACH (row, rows)
		VEC_PUSH(arena, claims, row->claim);
	return claims;
}

bool analysis_check_metrics(const Analysis *analysis, Error *error)
{
	const MetricList *wanted = &analysis->settings->metrics;
	if (analysis->metrics.count == wanted->count || (analysis->metrics.count && !metrics_asked_for(analysis->settings)))
		return true;
	const MetricId *missing = wanted->at;
	while (analysis->has_metric[*missing])
		missing++;
	Buffer others = {0};
	for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
		if (analysis->has_metric[metric])
			buffer_join(&others, ", ", metric_names[metric]);
	error_set(error, "the metric %s needs %s, which no trial has at the horizon; try %s%s", metric_names[*missing],
	          metrics[*missing].needs,
	          others.length ? "--metric with " : "`fuzzstat table bugs` or `fuzzstat table trials`",
	          buffer_text(&others));
	buffer_free(&others);
	return false;
}
