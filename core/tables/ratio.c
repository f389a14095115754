#include "core/analysis/ratio.h"
#include "core/base/map.h"
#include "core/present/gate_words.h"
#include "core/present/method.h"
#include "core/stats/bootstrap.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"ratio", "ratio", COLUMN_RATIO, ESSENTIAL},     {"ratio_low", "low", COLUMN_RATIO, ESSENTIAL},
    {"ratio_high", "high", COLUMN_RATIO, ESSENTIAL}, {"margin", "margin", COLUMN_NUMBER, USEFUL},
    {"holds", "holds", COLUMN_NAME, ESSENTIAL},      {"reason", "why undecided", COLUMN_TEXT, IMPORTANT},
};

static const char *sentence(Arena *arena, const Comparison *pair, Ratio ratio, double margin, Ruling ruling,
                            const char *why)
{
	const char *subject = arena_printf(arena, "On %s, %s", pair->scope->target, pair->config.config);
	const char *size =
	    metrics[pair->reading.metric].is_time
	        ? arena_printf(arena, "is %.2f times as quick as %s", ratio.value, pair->baseline.config)
	        : arena_printf(arena, "has %.2f times the %s of %s", ratio.value,
	                       metric_title(arena, pair->reading.metric, pair->scope->unit), pair->baseline.config);
	if (!known(ratio.value))
		size = arena_printf(arena, "has no ratio: %s", ratio.lack ? ratio.lack : "a side has no value");
	if (ruling == RULING_UNDECIDED)
		return arena_printf(arena, "%s %s. The claim of %g is undecided: %s.", subject, size, margin, why);
	return arena_printf(arena, "%s %s. The claim of %g %s.", subject, size, margin,
	                    ruling == RULING_PASS ? "holds" : "fails");
}

static const char *key_of(Arena *arena, const Comparison *pair)
{
	return arena_printf(arena, "%d %zu %s", pair->reading.metric, pair->claim.outcome.pair, pair->scope->target);
}

/* The gate's own rows, and then those of the metrics that it does not judge unless it is asked to. */
static bool ask_gate(Arena *arena, Analysis *analysis, Map *rulings, Error *error)
{
	MetricList judged = gate_metrics(analysis), lists[2] = {0};
	for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
		MetricList *list = &lists[!metric_list_has(judged, metric)];
		if (metrics[metric].direction != NO_BETTER_SIDE &&
		    (list == lists || metric_list_has(analysis->metrics, metric)))
			list->at[list->count++] = metric;
	}
	EACH (list, lists, COUNT_OF(lists)) {
		GateRows rows;
		if (!gate_analyse(arena, analysis, *list, &rows, error))
			return false;
		VEC_EACH (row, rows)
			if (row->comparison)
				map_put(rulings, key_of(arena, row->comparison), row);
	}
	return true;
}

bool build_ratio(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	const char *margins = settings_text(analysis->settings, SETTING_MARGIN);
	ComparisonList rows = analysis_summary(analysis);
	add_pair_columns(table, analysis);
	TABLE_COLUMNS(table, columns);
	size_t counts[RULING_FAIL + 1] = {0};
	Map rulings = {0};
	if (!ask_gate(arena, analysis, &rulings, error)) {
		map_free(&rulings);
		return false;
	}
	VEC_EACH (row, rows) {
		const GateRow *gate = map_get(&rulings, key_of(arena, row));
		Ratio ratio = ratio_of(analysis, gate ? gate->comparison : row);
		double margin = gate_margin(analysis->settings, row->reading.metric, row->scope->target);
		Ruling ruling = gate ? gate->claim.ruling : RULING_UNDECIDED;
		const char *why = gate ? gate_reason(arena, analysis, gate) : "the metric has no better side";
		add_pair_row(table, row)->detail = sentence(arena, row, ratio, margin, ruling, why);
		put_number(table, "ratio", ratio.value);
		put_number(table, "ratio_low", ratio.interval.low);
		put_number(table, "ratio_high", ratio.interval.high);
		put_number(table, "margin", margin);
		if (ruling == RULING_UNDECIDED)
			put_text(table, "reason", why);
		else
			put_text(table, "holds", ruling == RULING_PASS ? "yes" : "no")->tone =
			    ruling == RULING_PASS ? TONE_GOOD : TONE_BAD;
		counts[ruling]++;
	}
	map_free(&rulings);
	table_add_finding(table, "The margin (%s) holds in %zu of %zu comparisons, fails in %zu, and is undecided in %zu.",
	                  margins, counts[RULING_PASS], rows.count, counts[RULING_FAIL], counts[RULING_UNDECIDED]);
	table->brief =
	    arena_printf(arena, "%s %s · margin %s · %g%% bootstrap interval", metric_names[analysis->metrics.at[0]],
	                 words_baseline_briefly(arena, analysis), margins, 100 * (1 - table->alpha));
	table->method =
	    arena_printf(arena,
	                 "Ratios of %s %s, %s, with %s each: %s over %s (means for bugs, crashes and hangs; the "
	                 "baseline's over the config's for times). "
	                 "Low and high are a %g%% percentile bootstrap interval from %d resamples, without a correction "
	                 "for many comparisons. Whether the margin holds is the gate's ruling, on the typical trial.",
	                 words_metrics(arena, analysis, analysis->metrics), words_baseline(arena, analysis),
	                 words_horizon(arena, analysis, analysis_horizons(analysis)),
	                 words_trials(arena, design_of(rows).trials), words_center(analysis->settings),
	                 words_center(analysis->settings), 100 * (1 - table->alpha), BOOTSTRAP_RESAMPLES);
	return true;
}
