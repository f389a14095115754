#include "core/present/design_words.h"
#include "core/present/method.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"status", "status", COLUMN_NAME, ESSENTIAL},
    {"beaten_by", "beaten by", COLUMN_NAME, IMPORTANT},
    {"n", "n", COLUMN_NUMBER, IMPORTANT},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL, "against the best"},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL, "against the best"},
    {"caveats", "caveats", COLUMN_CAVEATS, USEFUL},
};

static const struct {
	const char *name;
	Tone tone;
} statuses[] = {[BEST_LEADS] = {"best", TONE_GOOD},
                [BEST_TIED] = {"tied", TONE_HOPEFUL},
                [BEST_BEATEN] = {"beaten", TONE_PLAIN},
                [BEST_UNTESTED] = {"untested", TONE_QUIET}};

bool build_best(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	Finalists finalists;
	if (!best_analyse(arena, analysis, &finalists, error))
		return false;
	TABLE_COLUMNS(table, columns);
	VEC_EACH (finalist, finalists) {
		table_add_row(table, NULL, finalist->config)->metric = analysis->metrics.at[0];
		put_text(table, "status", statuses[finalist->status].name)->tone = statuses[finalist->status].tone;
		put_text(table, "beaten_by", finalist->beaten_by);
		put_count(table, "n", finalist->trials);
		put_number(table, "a12", finalist->a12);
		put_number(table, "change_pct", finalist->change_pct);
		put_caveats(table, "caveats", finalist->caveats);
	}
	table_add_finding(table, "%s", words_best(arena, analysis, finalists));
	table->brief = arena_printf(arena, "%s, each config against each · α %g over %zu",
	                            metric_names[analysis->metrics.at[0]], settings->alpha, finalists.count - 1);
	table->method = arena_printf(
	    arena,
	    "%s %s, with up to n trials on each target. Each two configs are compared by a rank test that is stratified by "
	    "target. One is beaten if another that is not has a one-sided p under %g/%zu against it%s. Of the rest, the "
	    "best has the highest mean Â12, "
	    "and the others are tied with it: not shown to be worse, which does not make them equal. The change is the "
	    "geometric mean of the ratios of %ss.",
	    words_capital(arena, words_metrics(arena, analysis, one_metric(analysis->metrics.at[0]))),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), settings->alpha, finalists.count - 1,
	    settings->trial_budget ? " at some look, allowing for all looks by Pocock's boundary" : "",
	    words_center(settings));
	return true;
}
