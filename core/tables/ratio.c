#include "core/analysis/ratio.h"
#include "core/present/method.h"
#include "core/stats/bootstrap.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"ratio", "ratio", COLUMN_RATIO, ESSENTIAL},     {"ratio_low", "low", COLUMN_RATIO, ESSENTIAL},
    {"ratio_high", "high", COLUMN_RATIO, ESSENTIAL}, {"margin", "margin", COLUMN_NUMBER, USEFUL},
    {"holds", "holds", COLUMN_NAME, ESSENTIAL},      {"reason", "why undecided", COLUMN_TEXT, IMPORTANT},
};

static const char *sentence(Arena *arena, const Comparison *pair, Ratio ratio, double margin)
{
	const char *subject = arena_printf(arena, "On %s, %s", pair->scope->target, pair->config.config);
	if (!known(ratio.value))
		return arena_printf(arena, "%s has no ratio: %s.", subject, ratio.undecided);
	const char *size =
	    metrics[pair->reading.metric].is_time
	        ? arena_printf(arena, "is %.2f times as quick as %s", ratio.value, pair->baseline.config)
	        : arena_printf(arena, "has %.2f times the %s of %s", ratio.value,
	                       metric_title(arena, pair->reading.metric, pair->scope->unit), pair->baseline.config);
	if (ratio.undecided)
		return arena_printf(arena, "%s %s. The claim of %g is undecided: %s.", subject, size, margin, ratio.undecided);
	return arena_printf(arena, "%s %s, and at least %.3f times: the claim of %g %s.", subject, size, ratio.interval.low,
	                    margin, ratio.holds ? "holds" : "is not shown");
}

bool build_ratio(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	double margin = analysis->settings->margin;
	ComparisonList rows = analysis_summary(analysis);
	add_pair_columns(table, analysis);
	TABLE_COLUMNS(table, columns);
	size_t holding = 0, undecided = 0;
	VEC_EACH (row, rows) {
		Ratio ratio = ratio_of(analysis, row);
		add_pair_row(table, row)->detail = sentence(arena, row, ratio, margin);
		put_number(table, "ratio", ratio.value);
		put_number(table, "ratio_low", ratio.interval.low);
		put_number(table, "ratio_high", ratio.interval.high);
		put_number(table, "margin", margin);
		put_text(table, "holds",
		         ratio.undecided ? NULL
		         : ratio.holds   ? "yes"
		                         : "no")
		    ->tone = ratio.holds ? TONE_GOOD : TONE_BAD;
		put_text(table, "reason", ratio.undecided);
		holding += ratio.holds;
		undecided += ratio.undecided != NULL;
	}
	table_add_finding(table,
	                  "The claim of a ratio of at least %g holds in %zu of %zu comparisons, is not shown in %zu, and "
	                  "is undecided in %zu.",
	                  margin, holding, rows.count, rows.count - holding - undecided, undecided);
	table->brief =
	    arena_printf(arena, "%s %s · margin %g · %g%% bootstrap interval", metric_names[analysis->metrics.at[0]],
	                 words_baseline_briefly(arena, analysis), margin, 100 * (1 - table->alpha));
	table->method =
	    arena_printf(arena,
	                 "Ratios of %s %s, %s, with %s each: %s over %s (means for bugs, crashes and hangs; the "
	                 "baseline's over the config's for times). "
	                 "Low and high are a %g%% percentile bootstrap interval from %d resamples, without a correction "
	                 "for many comparisons. A claim holds when the whole interval is at or above %g.",
	                 words_metrics(arena, analysis, analysis->metrics), words_baseline(arena, analysis),
	                 words_horizon(arena, analysis, analysis_horizons(analysis)),
	                 words_trials(arena, design_of(rows).trials), words_center(analysis->settings),
	                 words_center(analysis->settings), 100 * (1 - table->alpha), BOOTSTRAP_RESAMPLES, margin);
	return true;
}
