#include "core/analysis/comparison.h"

#include "core/analysis/looks.h"
#include "core/analysis/scales.h"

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
	if (metric == METRIC_FINAL_AT_EXECS)
		reading.executions = fmin(reading.executions,
		                          fewest_executions(scope->members, scope->count, (Selection){0}, reading.horizon_s));
	return reading;
}

static Sample side_sample(Arena *arena, const Comparison *row, const Cell *cell)
{
	const MetricPoint *reading = &row->reading;
	bool stored = reading->metric != METRIC_TIME_TO_COVER && !(reading->horizon_s < row->scope->horizon_s);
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

static void state_test(const Analysis *analysis, Comparison *row)
{
	const Settings *settings = analysis->settings;
	Claim *claim = &row->claim;
	size_t ours = row->config.sample.values.count, theirs = row->baseline.sample.values.count;
	claim->a12_range = a12_interval(row->test, ours, theirs, settings->alpha);
	if (!settings->trial_budget) {
		claim->a12 = row->test.a12;
		claim->outcome.p = row->test.p;
		claim->outcome.least_p = mann_whitney_least_p(ours, theirs, settings->test);
		return;
	}
	row->sequence = look_at(analysis, comparison_turned(row).first, comparison_turned(row).second);
	size_t trials = row->sequence.trials;
	claim->a12 = row->sequence.a12;
	claim->outcome.p = row->sequence.p;
	if (trials)
		claim->outcome.least_p =
		    sequential_p(mann_whitney_least_p(trials, trials, settings->test), schedule_of(settings).looks);
}

static void take_samples(Arena *arena, Comparison *row)
{
	if (row->reading.metric == METRIC_TIME_TO_COVER) {
		MetricPoint final = row->reading;
		final.metric = METRIC_FINAL;
		row->reading.goal = cell_describe(row->baseline.cell, row->selection, member_reading, &final).median;
	}
	row->baseline.sample = side_sample(arena, row, row->baseline.cell);
	row->config.sample = side_sample(arena, row, row->config.cell);
}

typedef struct Tests {
	const Analysis *analysis;
	ComparisonList rows;
} Tests;

static void run_test(void *context, size_t item)
{
	const Tests *tests = context;
	const Analysis *analysis = tests->analysis;
	Comparison *row = &tests->rows.at[item];
	const Metric *metric = &metrics[row->reading.metric];
	Sorted ours = row->config.sample.values, theirs = row->baseline.sample.values;
	bool unlike = metric->of_coverage && ours.count && theirs.count &&
	              scale_gap(analysis->settings, row->baseline.cell, row->config.cell).kind;
	row->test = compare_values(analysis, unlike ? (Sorted){0} : ours, theirs, metric->direction);
	if (known(row->test.p))
		state_test(analysis, row);
	row->claim.verdict = !row->config.config ? VERDICT_NONE : unlike ? VERDICT_NOT_COMPARABLE : VERDICT_TOO_FEW;

	double before = description_center(row->baseline.sample.about, analysis->settings->center);
	double after = description_center(row->config.sample.about, analysis->settings->center);
	row->claim.change_pct = unlike || before == 0 || comparison_censored(row, analysis->settings->center)
	                            ? NAN
	                            : 100 * (after - before) / fabs(before);
}

Workers comparison_workers(const Analysis *analysis, ComparisonList rows)
{
	enum { FEWEST_ROWS_SHARED = 16 };
	return rows.count >= FEWEST_ROWS_SHARED ? analysis->cache->workers : (Workers){0};
}

ComparisonList compare(Arena *arena, const Analysis *analysis, Question question)
{
	MetricList chosen = question.metrics.count ? question.metrics : analysis->metrics;
	PairList pairs = question.pairs.count ? question.pairs : analysis->pairs;
	/* Rows that only say "missing" would grow with configs times targets, not with the input. */
	bool sparse = question.skip_missing || pairs.count * analysis->scopes.count > 1000 + 4 * analysis->members.count;
	ComparisonList rows = {0};
	VEC_EACH (scope, analysis->scopes)
		EACH (metric, chosen.at, chosen.count) {
			if (sparse && scope->cells.count < 2)
				continue;
			MetricPoint reading = reading_for(analysis, scope, *metric, question);
			VEC_EACH (pair, pairs) {
				Comparison row = {.scope = scope,
				                  .reading = reading,
				                  .selection = question.selection,
				                  .baseline = {pair->baseline, scope_cell(scope, pair->baseline)},
				                  .config = {pair->config, scope_cell(scope, pair->config)},
				                  .sequence = no_sequence(),
				                  .claim = claim_new(pair->config, pair->baseline, scope->target, *metric,
				                                     (size_t)(pair - pairs.at))};
				if (sparse ? !row.baseline.cell || !row.config.cell : !row.baseline.cell && !row.config.cell)
					continue;
				take_samples(arena, &row);
				VEC_PUSH(arena, rows, row);
			}
		}
	workers_share(comparison_workers(analysis, rows), rows.count, run_test, &(Tests){analysis, rows});
	CLAIMS_DECIDE(analysis->settings, rows);
	return rows;
}

Description cell_describe_metric(const Analysis *analysis, const Cell *cell, MetricId metric)
{
	const Selection included = {0};
	if (metrics[metric].of_coverage && cell->mixed_units)
		return describe((Sorted){0});
	if (metric != METRIC_TIME_TO_COVER)
		return cell_describe(cell, included, member_metric, &metric);
	MetricPoint reading = reading_for(analysis, cell->scope, metric, (Question){0});
	reading.goal = cell_describe(scope_cell(cell->scope, analysis->pairs.at[0].baseline), included, member_metric,
	                             &(MetricId){METRIC_FINAL})
	                   .median;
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
