/* The planned trials of a run and those that were added later, each as an experiment of its own. */
#include "core/present/design_words.h"
#include "core/present/headline.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"experiment", "experiment", COLUMN_LABEL, ESSENTIAL},
    {"baseline", "baseline", COLUMN_NAME, USEFUL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"budget", "budget", COLUMN_NUMBER, IMPORTANT},
    {"n", "n", COLUMN_NUMBER, ESSENTIAL},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"advice", "advice", COLUMN_NAME, USEFUL},
    {"caveats", "caveats", COLUMN_CAVEATS, USEFUL},
};

static void add_experiment(Table *table, Analysis *analysis, int number)
{
	Arena *arena = table->arena;
	OverallList all = analysis_overall(analysis);
	NameList findings = {0};
	Finalists finalists;
	EffectList effects;
	if (analysis->settings->stop == STOP_BEST && best_analyse(arena, analysis, &finalists, NULL))
		VEC_PUSH(arena, findings, words_best(arena, analysis, finalists));
	else if (effects_analyse(arena, analysis, analysis->metrics, &effects, NULL))
		findings = words_effects(arena, analysis, effects, analysis->metrics.at[0]);
	bool has_own_words = findings.count;
	VEC_EACH (overall, all) {
		if (overall->claim.outcome.metric != analysis->metrics.at[0])
			continue;
		Row *row = table_add_row(table, NULL, overall->claim.config);
		row->detail = headline(arena, analysis, overall);
		put_text(table, "experiment", arena_printf(arena, "%d", number));
		put_text(table, "baseline", overall->claim.baseline);
		put_count(table, "budget", (size_t)analysis->settings->trial_budget);
		put_count(table, "n", overall->trials);
		put_claim(table, &overall->claim);
		put_text(table, "advice", advice_name(overall->advice));
		if (!has_own_words)
			VEC_PUSH(arena, findings, row->detail);
	}
	VEC_EACH (finding, findings)
		table_add_finding(table, "Experiment %d: %s", number, *finding);
}

bool build_experiments(Table *table, Analysis *analysis, Error *error)
{
	if (!analysis->experiments)
		return error_set(error,
		                 "these data are one experiment; a second begins when trials are added to a plan with a batch");
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	TABLE_COLUMNS(table, columns);
	hide_columns(table, analysis->baseline ? "baseline" : "-");
	Settings *settings = settings_copy(analysis->settings);
	if (analysis->budget_is_planned) {
		settings_put(settings, (SettingEntry){SETTING_BUDGET}, NULL);
		settings_put(settings, (SettingEntry){SETTING_BATCH}, NULL);
	}
	for (int number = 1; number <= analysis->experiments; number++) {
		Error cause;
		settings_set(settings, SETTING_EXPERIMENT, arena_printf(arena, "%d", number), NULL);
		Analysis *own = analysis_new(analysis->campaign, settings, analysis->cache, &cause);
		if (own && analysis_check_metrics(own, &cause))
			add_experiment(table, own, number);
		else
			table_add_note(table, "Experiment %d has no result: %s.", number, cause.message);
		analysis_free(own);
	}
	settings_free(settings);
	table->brief = arena_printf(arena, "%s %s, over all targets · each experiment apart",
	                            metric_names[analysis->metrics.at[0]], words_baseline_briefly(arena, analysis));
	table->method = arena_printf(
	    arena,
	    "%s %s, over all targets, for the planned trials and for those that were added later. No trial is in two "
	    "experiments. Each has its own budget and its own α = %g, so report all of them, and not the one that suits.",
	    words_capital(arena, words_metrics(arena, analysis, one_metric(analysis->metrics.at[0]))),
	    words_baseline(arena, analysis), table->alpha);
	return true;
}
