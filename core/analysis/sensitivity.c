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

static Power comparison_power(const Settings *settings, RankCache *cache, const Comparison *comparison, bool *paired)
{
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
	    cache,
	    (PowerQuestion){.spread = sort_values(spread.at, spread.count),
	                    .n1 = *paired ? match.differences.count : ours.count,
	                    .n2 = theirs.count,
	                    .paired = *paired,
	                    .test = settings->test,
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
	const atomic_bool *cancelled;
	SensitivityList rows;
	atomic_size_t next_row;
	atomic_bool cache_taken;
} Estimation;

/* A cache is for one thread, so all but the first have their own. */
static void *estimate_rows(void *argument)
{
	Estimation *estimation = argument;
	const Analysis *analysis = estimation->analysis;
	RankCache own = {.cancelled = estimation->cancelled};
	RankCache *cache = atomic_exchange(&estimation->cache_taken, true) ? &own : analysis->cache;
	for (size_t i; (i = estimation->next_row++) < estimation->rows.count;) {
		Sensitivity *row = &estimation->rows.at[i];
		row->power = comparison_power(analysis->settings, cache, row->comparison, &row->paired);
	}
	rank_cache_free(&own);
	return NULL;
}

SensitivityList sensitivity_of(Arena *arena, const Analysis *analysis, ComparisonList comparisons)
{
	Estimation estimation = {.analysis = analysis, .cancelled = analysis->cache->cancelled};
	VEC_EACH (comparison, comparisons)
		if (!analysis->focus || comparison->scope == analysis->focus)
			VEC_PUSH(arena, estimation.rows, (Sensitivity){.comparison = comparison});
	/* The workers share out the rows; or, if those are too few, the resamples of each. */
	Workers workers = analysis->cache->workers;
	if (2 * estimation.rows.count <= (size_t)workers.count) {
		estimate_rows(&estimation);
	} else {
		analysis->cache->workers = (Workers){0};
		workers_run(workers, (int)MIN(estimation.rows.count, (size_t)workers.count), estimate_rows, &estimation);
		analysis->cache->workers = workers;
	}
	return estimation.rows;
}
