#include "core/analysis/looks.h"
#include "core/claims/stopping.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"n", "n", COLUMN_NUMBER, ESSENTIAL},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
    {"p", "p", COLUMN_P, USEFUL},
    {"p_seq", "p seq", COLUMN_P, IMPORTANT},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"advice", "advice", COLUMN_NAME, ESSENTIAL},
};

static const struct {
	const char *words;
	Tone tone;
} advices[] = {
    [ADVICE_GO_ON] = {"go on", TONE_PLAIN},
    [ADVICE_STOP_BETTER] = {"stop, the config is ahead", TONE_GOOD},
    [ADVICE_STOP_WORSE] = {"stop, the config is behind", TONE_BAD},
    [ADVICE_MAY_STOP] = {"a difference is unlikely to show, so you may stop", TONE_QUIET},
    [ADVICE_STOP_FUTILE] = {"stop, more trials would almost surely show no difference", TONE_QUIET},
    [ADVICE_BUDGET_SPENT] = {"the budget is spent, and no difference has shown", TONE_QUIET},
};

/* Under another rule than that of single targets, a config stops on all of them at once. */
static Advice advice_of(const Analysis *analysis, const Comparison *pair, StopList stops)
{
	if (analysis->settings->stop == STOP_TARGETS)
		return comparison_advice(analysis->settings, pair);
	const RunStop *stop = stop_of(stops, pair->config.config, NULL, analysis->experiment.index);
	if (!stop)
		return budget_is_spent(analysis->settings, pair->config.cell, pair->config.cell) ? ADVICE_BUDGET_SPENT
		                                                                                 : ADVICE_GO_ON;
	if (text_equal(stop->verdict, STOPPED_FUTILE))
		return ADVICE_STOP_FUTILE;
	return text_among(stop->verdict, STOPPED_BEST " better higher") ? ADVICE_STOP_BETTER : ADVICE_STOP_WORSE;
}

/* False where no number of trials would give a test. */
static bool add_row(Table *table, const Settings *settings, const Comparison *pair, Advice advice)
{
	size_t trials = pair->sequence.latest ? pair->config.sample.values.count : 0;
	Row *row = add_pair_row(table, pair);
	put_claim(table, &pair->claim);
	put_count(table, "n", trials);
	if (pair->claim.verdict == VERDICT_NOT_COMPARABLE) {
		row->detail = "The two count on unlike scales, so more trials would not help.";
		return false;
	}
	put_text(table, "advice", advice_name(advice))->tone = advices[advice].tone;
	row->detail = arena_printf(table->arena, "%s on %s, after %zu of %d trials a side: %s.", pair->config.config,
	                           pair->scope->target, trials, settings->trial_budget, advices[advice].words);
	if (settings->stop != STOP_TARGETS)
		row->detail = arena_printf(table->arena, "%s over all targets: %s.", pair->config.config,
		                           advice == ADVICE_BUDGET_SPENT ? "the budget is spent" : advices[advice].words);
	return true;
}

bool build_sequential(Table *table, Analysis *analysis, Error *error)
{
	const Settings *settings = analysis->settings;
	if (!settings->trial_budget)
		return error_set(error, "a sequential test needs --budget, the most trials a side, fixed before the first");
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	add_pair_columns(table, analysis);
	TABLE_COLUMNS(table, columns);
	ComparisonList rows = analysis_summary(analysis);
	StopList stops = settings->stop == STOP_TARGETS ? (StopList){0} : stops_due(analysis);
	size_t counts[COUNT_OF(advices)] = {0};
	VEC_EACH (row, rows) {
		Advice advice = advice_of(analysis, row, stops);
		counts[advice] += add_row(table, settings, row, advice);
	}
	table_add_finding(table, "Of %zu comparison%s: decided %zu, go on %zu, may stop %zu, budget spent %zu.", rows.count,
	                  plural(rows.count), counts[ADVICE_STOP_BETTER] + counts[ADVICE_STOP_WORSE], counts[ADVICE_GO_ON],
	                  counts[ADVICE_MAY_STOP] + counts[ADVICE_STOP_FUTILE], counts[ADVICE_BUDGET_SPENT]);
	if (settings->stop != STOP_TARGETS)
		table_add_note(table, "The advice is the config's, by `table %s`. %s", stop_rule_names[settings->stop],
		               words_stop_rule(settings));
	Extent m = design_of(rows).m;
	table->brief = arena_printf(arena, "%s %s · a look every %d of %d · %s", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), settings->batch, settings->trial_budget,
	                            words_correction_briefly(arena, settings, m));
	table->method = arena_printf(
	    arena,
	    "%s %s, %s. Â12 and p are those of the latest look, or of the one that decided, at the first n trials of each "
	    "side. p seq allows for all "
	    "looks, and is adjusted by %s. Raising the budget after a look is not safe, and an effect measured at an early "
	    "stop tends to be too large.",
	    words_capital(arena, words_metrics(arena, analysis, analysis->metrics)), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_correction(arena, settings, m));
	return true;
}
