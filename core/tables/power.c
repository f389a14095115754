#include "core/analysis/sensitivity.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"power", "power", COLUMN_FIXED, ESSENTIAL},
    {"detectable", "detectable", COLUMN_NUMBER, ESSENTIAL},
    {"trials_needed", "trials needed", COLUMN_NUMBER, ESSENTIAL},
};

static const char *effect_words(Arena *arena, const Settings *settings, const Comparison *row, double size)
{
	const Metric *metric = &metrics[row->reading.metric];
	const char *unit = settings->effect_is_percent ? "%"
	                   : metric->is_time           ? " s"
	                   : metric->of_coverage       ? arena_printf(arena, " %s", row->scope->unit)
	                                               : "";
	return arena_printf(arena, "%s%s", number_round(arena, size), unit);
}

static const char *sentence(Arena *arena, const Settings *settings, const Comparison *row, Power power, bool paired)
{
	if (!known(power.power))
		return arena_printf(
		    arena, "The power of %s on %s is unknown: there is no test, or no baseline value to take a percentage of.",
		    row->config.config, row->scope->target);
	const char *needed = known(power.trials_needed) ? number_round(arena, power.trials_needed)
	                                                : arena_printf(arena, "over %d", POWER_MOST_TRIALS);
	const char *least = known(power.detectable) ? arena_printf(arena, "These trials detect %s that often.",
	                                                           effect_words(arena, settings, row, power.detectable))
	                                            : "These trials are too few to detect any change that often.";
	return arena_printf(arena, "Power for %s on %s: %.0f%% against %s; 80%% takes %s %s. %s", row->config.config,
	                    row->scope->target, 100 * power.power, effect_words(arena, settings, row, settings->effect),
	                    needed, paired ? "pairs" : "trials a side", least);
}

bool build_power(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	ComparisonList rows = analysis_summary(analysis);
	add_pair_columns(table, analysis);
	TABLE_COLUMNS(table, columns);
	size_t enough = 0;
	bool any_paired = false;
	SensitivityList estimates = sensitivity_of(arena, analysis, rows);
	VEC_EACH (estimate, estimates) {
		const Comparison *row = estimate->comparison;
		Power power = estimate->power;
		bool paired = estimate->paired;
		add_pair_row(table, row)->detail = sentence(arena, settings, row, power, paired);
		put_number(table, "power", power.power)->tone = power.power < 0.8 ? TONE_WARNING : TONE_PLAIN;
		put_number(table, "detectable", power.detectable)->shown =
		    known(power.detectable) ? effect_words(arena, settings, row, power.detectable) : "";
		Entry *needed = put_number(table, "trials_needed", power.trials_needed);
		if (known(power.power) && !known(power.trials_needed))
			needed->shown = arena_printf(arena, ">%d", POWER_MOST_TRIALS);
		enough += power.power >= 0.8;
		any_paired |= paired;
	}
	const char *effect = settings_text(settings, SETTING_EFFECT);
	Design design = design_of(rows);
	table_add_finding(table, "%zu of %zu comparisons had a chance of 80%% or more to detect a change of %s.", enough,
	                  rows.count, effect);
	table->brief = arena_printf(arena, "%s %s · effect %s · 80%% power", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), effect);
	table->method = arena_printf(
	    arena,
	    "The chance to detect a change of %s in %s %s, %s, with %s; the least change that is "
	    "detected 80%% of the time; and the trials for each config "
	    "that a change of %s needs for that. The observed spread is resampled %d times and tested by "
	    "%s at α = %g%s.",
	    effect, words_metrics(arena, analysis, analysis->metrics), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials), effect,
	    POWER_RESAMPLES,
	    any_paired ? "the sign test on pairs of one seed" : words_test(design.exact, design.asymptotic), table->alpha,
	    settings->correction == CORRECTION_NONE
	        ? ""
	        : arena_printf(arena, " divided by m = %s", words_extent(arena, design.m, number_round)));
	return true;
}
