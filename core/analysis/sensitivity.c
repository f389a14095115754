#include "core/analysis/sensitivity.h"

#include "core/analysis/paired.h"

static void add_deviations(Arena *arena, NumberList *spread, Sorted values, bool *whole)
{
	double median = sorted_quantile(values, 0.5);
	EACH (value, values.at, values.count) {
		VEC_PUSH(arena, *spread, *value - median);
		*whole &= *value == floor(*value);
	}
}

static Power comparison_power(const Analysis *analysis, const Comparison *comparison, Workers workers, bool *paired)
{
	const Settings *settings = analysis->settings;
	*paired = false;
	if (!claim_tested(&comparison->claim))
		return (Power){NAN, NAN, NAN};
	Arena arena = {0};
	PairedRow match = paired_match(&arena, comparison);
	Sorted ours = comparison->config.sample.values, theirs = comparison->baseline.sample.values;
	*paired = match.by_seed && match.differences.count >= 2;
	NumberList spread = {0};
	bool whole = true;
	add_deviations(&arena, &spread, *paired ? match.differences : ours, &whole);
	if (!*paired)
		add_deviations(&arena, &spread, theirs, &whole);

	/* One unit of --effect in the metric's own; so many edges all along make so many edge-hours an hour. */
	double size = fabs(description_center(comparison->baseline.sample.about, settings->center));
	double unit = settings->effect_is_percent                ? size / 100
	              : comparison->reading.metric == METRIC_AUC ? comparison->reading.horizon_s / 3600
	                                                         : 1;
	Power power = power_estimate(
	    analysis->cache,
	    (PowerQuestion){.spread = sort_values(spread.at, spread.count),
	                    .n1 = *paired ? match.differences.count : ours.count,
	                    .n2 = theirs.count,
	                    .paired = *paired,
	                    .test = settings->test,
	                    .workers = workers,
	                    .level = settings->alpha /
	                             (double)(settings->correction == CORRECTION_NONE ? 1 : comparison->claim.outcome.m),
	                    .effect = settings->effect * unit,
	                    .least_shift = whole ? 1 : 1e-6 * fmax(size, 1)});
	power.detectable = unit > 0 ? power.detectable / unit : NAN;
	arena_free(&arena);
	return power;
}

typedef struct Estimation {
	const Analysis *analysis;
	SensitivityList rows;
	Workers within_row;
} Estimation;

static void estimate_row(void *context, size_t item)
{
	const Estimation *estimation = context;
	Sensitivity *row = &estimation->rows.at[item];
	row->power = comparison_power(estimation->analysis, row->comparison, estimation->within_row, &row->paired);
}

SensitivityList sensitivity_of(Arena *arena, const Analysis *analysis, ComparisonList comparisons)
{
	Estimation estimation = {.analysis = analysis};
	VEC_EACH (comparison, comparisons)
		if (!analysis->focus || comparison->scope == analysis->focus)
			VEC_PUSH(arena, estimation.rows, (Sensitivity){.comparison = comparison});
	/* The workers share out the rows; those that are left over, the resamples of each. */
	Workers workers = analysis->cache->workers;
	estimation.within_row = (Workers){workers.run, (int)((size_t)workers.count / MAX(estimation.rows.count, 1))};
	workers_share(workers, estimation.rows.count, estimate_row, &estimation);
	return estimation.rows;
}
