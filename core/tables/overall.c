#include "core/present/headline.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"metric", "metric", COLUMN_LABEL, ESSENTIAL},
    {"baseline", "baseline", COLUMN_NAME, ESSENTIAL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"targets", "all", COLUMN_NUMBER, IMPORTANT, "targets"},
    {"wins", "won", COLUMN_NUMBER, ESSENTIAL, "targets"},
    {"losses", "lost", COLUMN_NUMBER, ESSENTIAL, "targets"},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
    {"a12_low", "low", COLUMN_FIXED, DATA_ONLY, "Â12"},
    {"a12_high", "high", COLUMN_FIXED, DATA_ONLY, "Â12"},
    {"p", "p", COLUMN_P},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"ratio", "mean", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"ratio_low", "low", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"ratio_high", "high", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"caveats", "caveats", COLUMN_CAVEATS, USEFUL},
    {"change_pct", "geometric", COLUMN_CHANGE, DATA_ONLY, "change"},
    {"mean_change_pct", "mean", COLUMN_CHANGE, OPTIONAL, "change"},
    {"median_change_pct", "median", COLUMN_CHANGE, OPTIONAL, "change"},
    {"p_signed_rank", "signed rank", COLUMN_P, OPTIONAL},
    {"carried_by", "carried by", COLUMN_NAME},
    {"change_without_pct", "without it", COLUMN_CHANGE},
};

static const Column look_columns[] = {
    {"n", "n", COLUMN_NUMBER, IMPORTANT},
    {"p_seq", "p seq", COLUMN_P, OPTIONAL},
    {"advice", "advice", COLUMN_NAME, IMPORTANT},
};

static void add_row(Table *table, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	Row *row = table_add_row(table, NULL, claim->config);
	row->metric = claim->outcome.metric;
	row->detail = headline(table->arena, analysis, overall);
	put_text(table, "metric", metric_names[row->metric]);
	put_text(table, "baseline", claim->baseline);
	put_count(table, "targets", overall->tested.count);
	put_count(table, "wins", overall->wins.count);
	put_count(table, "losses", overall->losses.count);
	put_claim(table, claim);
	put_number(table, "ratio", overall->ratio.value);
	put_number(table, "ratio_low", overall->ratio.range.low);
	put_number(table, "ratio_high", overall->ratio.range.high);
	put_number(table, "mean_change_pct", overall->mean_change_pct);
	put_number(table, "median_change_pct", overall->median_change_pct);
	put_number(table, "p_signed_rank", overall->p_signed_rank);
	put_count(table, "n", overall->trials);
	put_text(table, "advice", advice_name(overall->advice));
	put_text(table, "carried_by", overall->carrier);
	put_number(table, "change_without_pct", overall->change_without_pct);
	table_add_finding(table, "%s", row->detail);
}

bool build_overall(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	TABLE_COLUMNS(table, columns);
	if (settings->trial_budget)
		TABLE_COLUMNS(table, look_columns);
	hide_columns(table, arena_printf(arena, "%s %s", analysis->baseline ? "baseline" : "-",
	                                 analysis->metrics.count > 1 ? "-" : "metric"));
	OverallList all = analysis_overall(analysis);
	Extent m = no_extent();
	VEC_EACH (overall, all) {
		add_row(table, analysis, overall);
		extent_add(&m, (double)overall->claim.outcome.m);
	}
	table->brief = arena_printf(arena, "%s %s, over all targets · %s", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), words_correction_briefly(arena, settings, m));
	table->method = arena_printf(
	    arena,
	    "%s %s, %s, with %s each. Every target counts equally. The verdict speaks of these targets alone: Â12 is the "
	    "mean of theirs, and p is from a stratified rank test, adjusted by %s. The ratio speaks of programs like them: "
	    "it is the geometric mean of the ratios of %ss (the baseline's over the config's for times), with Student's "
	    "%g%% interval over targets. Won and lost count the targets with a significant difference.",
	    words_capital(arena, words_metrics(arena, analysis, analysis->metrics)), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)),
	    words_trials(arena, design_of(analysis_summary(analysis)).trials), words_correction(arena, settings, m),
	    words_center(settings), 100 * (1 - table->alpha));
	return true;
}
