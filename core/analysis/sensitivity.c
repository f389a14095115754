#include "core/analysis/sensitivity.h"

#include "core/analysis/paired.h"
#include <gsl/gsl_statistics_double.h>

/*
 * From the median of the others, since a median lies too near its own few values. They are then scaled to the
 * sample's variance.
 */
static void add_deviations(Arena *arena, NumberList *spread, Sorted values, bool *whole)
{
	size_t count = values.count, first = spread->count, others = count - 1;
	bool counts = true;

	for (size_t i = 0; i < count; i++) {
		size_t low = (others - 1) / 2, high = others / 2;
		double deviation = values.at[i] - (values.at[low + (low >= i)] + values.at[high + (high >= i)]) / 2;
		VEC_PUSH(arena, *spread, deviation);
		counts &= values.at[i] == floor(values.at[i]);
	}
	double squares = gsl_stats_tss(spread->at + first, 1, count);
	double scale = squares > 0 ? gsl_stats_sd(values.at, 1, count) / sqrt(squares / (double)count) : 1;
	EACH (deviation, spread->at + first, count)
		*deviation = counts ? round(*deviation * scale) : *deviation * scale;
	*whole &= counts;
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
	double unit = settings->effect_is_percent                   ? size / 100
	              : metrics[comparison->reading.metric].is_area ? comparison->reading.horizon_s / 3600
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
