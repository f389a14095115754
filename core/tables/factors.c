#include "core/present/design_words.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"metric", "metric", COLUMN_LABEL, ESSENTIAL},
    {"term", "term", COLUMN_NAME, ESSENTIAL},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
    {"p", "p", COLUMN_P, OPTIONAL},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"ratio", "mean", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"ratio_low", "low", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"ratio_high", "high", COLUMN_RATIO, ESSENTIAL, "ratio"},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"caveats", "caveats", COLUMN_CAVEATS, USEFUL},
    {"reference", "against", COLUMN_NAME},
    {"targets", "targets", COLUMN_NUMBER},
    {"change_pct", "change", COLUMN_CHANGE},
};

static void add_row(Table *table, const Effect *effect)
{
	const Claim *claim = &effect->claim;
	Row *row = table_add_row(table, NULL, NULL);
	row->metric = claim->outcome.metric;
	row->detail = arena_printf(table->arena, "%s.", words_effect(table->arena, effect));
	put_text(table, "metric", metric_names[row->metric]);
	put_text(table, "term", claim->config);
	put_claim(table, claim);
	put_number(table, "ratio", effect->ratio.value);
	put_number(table, "ratio_low", effect->ratio.range.low);
	put_number(table, "ratio_high", effect->ratio.range.high);
	put_text(table, "reference", claim->baseline);
	put_count(table, "targets", effect->targets);
	if (effect->with_zero.count)
		table_add_note(table, "%s skips %s, where a trial has 0.", claim->config,
		               names_in_words(table->arena, effect->with_zero, 8));
}

static void note_outsiders(Table *table, const Analysis *analysis)
{
	NameList outsiders = {0};
	VEC_EACH (config, analysis->configs)
		if (!campaign_variant(analysis->campaign, *config))
			VEC_PUSH(table->arena, outsiders, *config);
	if (outsiders.count)
		table_add_note(table, "Without factors, and so no part of this table: %s.",
		               names_in_words(table->arena, outsiders, 8));
}

bool build_factors(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	EffectList effects;
	if (!effects_analyse(arena, analysis, analysis->metrics, &effects, error))
		return false;
	TABLE_COLUMNS(table, columns);
	hide_columns(table, analysis->metrics.count > 1 ? "-" : "metric");
	Extent m = no_extent(), trials = no_extent();
	bool has_interactions = false;
	VEC_EACH (effect, effects) {
		add_row(table, effect);
		extent_add(&m, (double)effect->claim.outcome.m);
		extent_add(&trials, effect->trials.low);
		extent_add(&trials, effect->trials.high);
		has_interactions |= effect->other != NULL;
	}
	table->findings = words_effects(arena, analysis, effects, analysis->metrics.at[0]);
	note_outsiders(table, analysis);
	NameList references = {0};
	FactorList factors = analysis_factors(arena, analysis);
	VEC_EACH (factor, factors)
		VEC_PUSH(arena, references, arena_printf(arena, "%s=%s", factor->name, factor->levels.at[0]));
	table->brief = arena_printf(arena, "%s by factor, over all targets · %s", metric_names[analysis->metrics.at[0]],
	                            words_correction_briefly(arena, settings, m));
	table->method = arena_printf(
	    arena,
	    "%s by factor, %s, with %s each, against %s. A term compares configs that differ in that factor alone.%s "
	    "p is from a rank test that is stratified by target and by the other factors, adjusted by %s. The ratio is the "
	    "geometric mean of the ratios of %ss (the reverse for times), with Student's %g%% interval over targets.",
	    words_capital(arena, words_metrics(arena, analysis, analysis->metrics)),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, trials),
	    names_in_words(arena, references, MOST_FACTORS),
	    has_interactions ? " A term a:b is what the two give together, over the product of what each gives alone." : "",
	    words_correction(arena, settings, m), words_center(settings), 100 * (1 - table->alpha));
	return true;
}
