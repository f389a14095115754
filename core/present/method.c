#include "core/present/method.h"

const char *words_extent(Arena *arena, Extent extent, const char *(*write)(Arena *, double))
{
	const char *low = write(arena, known_or(extent.low, 0)), *high = write(arena, known_or(extent.high, 0));
	return text_equal(low, high) ? low : arena_printf(arena, "%s to %s", low, high);
}

const char *words_trials(Arena *arena, Extent trials)
{
	return arena_printf(arena, "n = %s trial%s", words_extent(arena, trials, number_round),
	                    trials.high == 1 ? "" : "s");
}

Extent analysis_horizons(const Analysis *analysis)
{
	Extent horizons = no_extent();
	VEC_EACH (scope, analysis->scopes)
		extent_add(&horizons, scope->horizon_s);
	return horizons;
}

const char *words_baseline(Arena *arena, const Analysis *analysis)
{
	if (!analysis->pairs.at[0].config)
		return arena_printf(arena, "of %s alone", analysis->baseline);
	if (analysis->baseline)
		return arena_printf(arena, "against %s%s", analysis->baseline,
		                    analysis->baseline_guessed ? " (a guess at the baseline)" : "");
	NameList pairs = {0};
	VEC_EACH (pair, analysis->pairs)
		VEC_PUSH(arena, pairs, arena_printf(arena, "%s against %s", pair->config, pair->baseline));
	return arena_printf(arena, "of %s", names_in_words(arena, pairs, 6));
}

const char *words_baseline_briefly(Arena *arena, const Analysis *analysis)
{
	if (analysis->baseline_guessed)
		return arena_printf(arena, "against %s (a guess)", analysis->baseline);
	return analysis->baseline ? words_baseline(arena, analysis) : "in chosen pairs";
}

/* The readers of a paper have no use for fuzzstat's options. */
static bool names_options(const Settings *settings)
{
	return !settings_given(settings, SETTING_PAPER, NULL);
}

const char *words_horizon(Arena *arena, const Analysis *analysis, Extent horizons)
{
	if (!known(horizons.low))
		return "at the end of each trial";
	const Settings *settings = analysis->settings;
	return arena_printf(arena, "at a horizon of %s%s", words_extent(arena, horizons, number_duration),
	                    known(settings->horizon_s)   ? (names_options(settings) ? " (chosen with --hours)" : "")
	                    : settings->shortest_horizon ? " (the earliest end)"
	                                                 : "");
}

const char *words_correction(Arena *arena, const Settings *settings, Extent m)
{
	static const char *const families[] = {"for each metric", "for each config and metric", "in one family"};
	const char *count = arena_printf(arena, "m = %s test%s %s", words_extent(arena, m, number_round),
	                                 m.high == 1 ? "" : "s", families[settings->family]);
	if (settings->correction == CORRECTION_NONE)
		return arena_printf(arena, "no correction for the %s, α = %g", count, settings->alpha);
	return arena_printf(arena, "the %s correction over %s, α = %g", correction_title(settings->correction), count,
	                    settings->alpha);
}

const char *words_correction_briefly(Arena *arena, const Settings *settings, Extent m)
{
	static const char *const names[] = {"Holm", "Bonferroni", "BH", "BY", "no correction"};
	if (!(m.high > 0))
		return "no test";
	return arena_printf(arena, "%s over %s · α %g", names[settings->correction], words_extent(arena, m, number_round),
	                    settings->alpha);
}

const char *words_metrics(Arena *arena, const Analysis *analysis, MetricList list)
{
	NameList units = {0}, titles = {0};
	VEC_EACH (scope, analysis->scopes)
		if (scope->has_coverage && names_find(units, scope->unit) < 0)
			VEC_PUSH(arena, units, scope->unit);
	if (!units.count)
		VEC_PUSH(arena, units, UNIT_EDGES);
	EACH (metric, list.at, list.count)
		VEC_EACH (unit, units) {
			const char *title = metric_title(arena, *metric, *unit);
			if (names_find(titles, title) < 0)
				VEC_PUSH(arena, titles, title);
		}
	return names_in_words(arena, titles, METRIC_COUNT);
}

const char *words_center(const Settings *settings)
{
	return settings->center == CENTER_MEAN ? "mean" : "median";
}

const char *words_test(size_t exact, size_t asymptotic)
{
	if (exact && asymptotic)
		return "the two-sided Mann-Whitney U test, exact for the smaller samples and asymptotic for the others";
	return asymptotic ? "the asymptotic two-sided Mann-Whitney U test" : "the exact two-sided Mann-Whitney U test";
}

const char *words_capital(Arena *arena, const char *text)
{
	char *copy = arena_printf(arena, "%s", text);
	if (copy[0] >= 'a' && copy[0] <= 'z')
		copy[0] -= 'a' - 'A';
	return copy;
}

Design design_of(ComparisonList rows)
{
	Design design = {no_extent(), no_extent(), 0, 0};
	VEC_EACH (row, rows) {
		if (row->baseline.sample.values.count)
			extent_add(&design.trials, (double)row->baseline.sample.values.count);
		if (row->config.sample.values.count)
			extent_add(&design.trials, (double)row->config.sample.values.count);
		if (!claim_tested(&row->claim))
			continue;
		extent_add(&design.m, (double)row->claim.outcome.m);
		++*(row->test.exact ? &design.exact : &design.asymptotic);
	}
	return design;
}

const char *method_of_comparisons(Arena *arena, const Analysis *analysis, ComparisonList rows)
{
	return method_of_metrics(arena, analysis, rows, analysis->metrics);
}

const char *method_of_metrics(Arena *arena, const Analysis *analysis, ComparisonList rows, MetricList shown)
{
	Design design = design_of(rows);
	const char *what =
	    arena_printf(arena, "%s %s, %s, with %s for each config and target.",
	                 words_capital(arena, words_metrics(arena, analysis, shown)), words_baseline(arena, analysis),
	                 words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials));
	if (!design.exact && !design.asymptotic)
		return arena_printf(arena, "%s Nothing is tested.", what);
	return arena_printf(arena,
	                    "%s p is from %s, adjusted by %s. Â12 above 0.5 favours the config; the change compares %ss.",
	                    what, words_test(design.exact, design.asymptotic),
	                    words_correction(arena, analysis->settings, design.m), words_center(analysis->settings));
}

const char *brief_of_comparisons(Arena *arena, const Analysis *analysis, ComparisonList rows, MetricId metric)
{
	ComparisonList shown = {0};
	VEC_EACH (row, rows)
		if (row->reading.metric == metric)
			VEC_PUSH(arena, shown, *row);
	Design design = design_of(shown);
	const char *whom = words_baseline_briefly(arena, analysis);
	const char *title =
	    metrics[metric].is_area ? metric_names[metric] : words_metrics(arena, analysis, one_metric(metric));
	if (!design.exact && !design.asymptotic)
		return arena_printf(arena, "%s %s · no test", title, whom);
	return arena_printf(arena, "%s %s · %s test · %s", title, whom,
	                    !design.asymptotic ? "exact"
	                    : design.exact     ? "mixed"
	                                       : "asymptotic",
	                    words_correction_briefly(arena, analysis->settings, design.m));
}

static void disclose_choice(Arena *arena, NameList *sentences, const char *kind, NameList all, NameList analysed)
{
	NameList dropped = {0};
	names_sort(&analysed);
	VEC_EACH (name, all)
		if (names_search(analysed, *name) < 0)
			VEC_PUSH(arena, dropped, *name);
	if (dropped.count)
		VEC_PUSH(arena, *sentences,
		         arena_printf(arena, "Only %zu of the %zu %s are analysed; left aside: %s.", analysed.count, all.count,
		                      kind, names_in_words(arena, dropped, 30)));
}

const char *words_stop_rule(const Settings *settings)
{
	static const char *const rules[STOP_RULES] = {
	    [STOP_TARGETS] = "A comparison stops on a target once it is significant there.",
	    [STOP_OVERALL] =
	        "A configuration stops on all targets once its overall verdict is significant and would stand at the full "
	        "budget with a chance of 90%, or once the full budget has at most a chance of 10% to give any verdict. The "
	        "latter is no evidence of equality, and a size measured at an early stop tends to be too large.",
	    [STOP_BEST] =
	        ("A configuration is dropped once another that is still in beats it over all targets, by a one-sided test "
	         "with α divided among the rivals and with Pocock's boundary; the trials end when one is left.")};
	return rules[settings->stop];
}

static const char *words_experiment(Arena *arena, const Analysis *analysis)
{
	Experiment own = analysis->experiment;
	return arena_printf(
	    arena,
	    "Trials were added after earlier results were known, so there are %d experiments, each tested apart on its own "
	    "budget. Where none is named, results are of experiment %d, the trials %d to %d%s.",
	    analysis->experiments, own.index + 1, own.before + 1, own.before + own.budget,
	    names_options(analysis->settings) ? "; `table experiments` gives all, and --experiment chooses" : "");
}

NameList words_disclosures(Arena *arena, const Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	NameList sentences = {0}, targets = {0}, configs = {0}, carried = {0}, remeasured = {0}, budgeted = {0};
	bool replicates = false, open_ended = false;
	VEC_EACH (scope, analysis->scopes) {
		VEC_PUSH(arena, targets, scope->target);
		if (known(scope->budget))
			VEC_PUSH(arena, budgeted,
			         arena_printf(arena, "%s on %s", number_round(arena, scope->budget), scope->target));
		if (!text_equal(scope->measurement, analysis->measurement))
			VEC_PUSH(arena, remeasured, arena_printf(arena, "%s (%s)", scope->target, scope->measurement));
	}
	VEC_EACH (config, analysis->configs)
		VEC_PUSH(arena, configs, *config);
	VEC_EACH (member, analysis->members) {
		replicates |= member->is_replicate;
		open_ended |= member->trial->open_ended;
		if (member->is_short && member_included(member))
			VEC_PUSH(arena, carried, member->trial->id);
	}
	disclose_choice(arena, &sentences, "targets", campaign->targets, targets);
	disclose_choice(arena, &sentences, "configs", campaign->configs, configs);
	const struct {
		bool holds;
		const char *sentence;
	} others[] = {
	    {analysis->pools_versions, POOLED_VERSIONS_WARNING},
	    {notices_count(campaign->notices, SEVERITY_DAMAGE) > 0,
	     "Part of the input could not be read, so trials may be missing."},
	    {campaign->interim && analysis->settings->trial_budget, "Interim: trials may still be running."},
	    {campaign->interim && !analysis->settings->trial_budget,
	     "Interim: trials may still be running. Stopping when p looks good inflates false positives."},
	    {analysis->baseline_guessed,
	     arena_printf(arena, "The baseline, %s, is a guess: the first name in order. --baseline names it.",
	                  analysis->configs.at[0])},
	    {campaign->doubtful,
	     arena_printf(arena, "Which names are configs and which are targets is a guess: %s.", campaign->layout)},
	    {remeasured.count > 0, arena_printf(arena, "Not all targets have the same measurement: another is used on %s.",
	                                        names_in_words(arena, remeasured, 30))},
	    {analysis->settings->trial_budget > 0,
	     arena_printf(arena,
	                  "Trials are looked at every %d up to a budget of %d a side. The adjusted p of each target's U "
	                  "test allows for these looks by Pocock's boundary; other tests spend 80%% of α at the last look "
	                  "and the rest evenly before. No trial past the latest look counts.",
	                  analysis->settings->batch, analysis->settings->trial_budget)},
	    {analysis->settings->stop != STOP_TARGETS,
	     arena_printf(arena, "The trials were spent on %s%s.",
	                  analysis->settings->stop == STOP_BEST ? "finding the best config"
	                                                        : "each config's overall answer",
	                  analysis->scopes.count > 1 ? ", not on single targets" : "")},
	    {analysis->experiments > 0, words_experiment(arena, analysis)},
	    {analysis->settings->trust_builds,
	     arena_printf(arena, "Counts are compared whatever their builds%s.",
	                  names_options(analysis->settings) ? ", as --trust-builds asks" : "")},
	    {carried.count > 0,
	     arena_printf(arena, "Short trials are kept at their last value: %s.", names_in_words(arena, carried, 30))},
	    {open_ended,
	     names_options(analysis->settings)
	         ? "Trials that record no end are taken to last until --hours, else until their target's latest row."
	         : "Trials that record no end are taken to last until the horizon."},
	    {analysis->settings->goals.count > 0,
	     arena_printf(arena, "The goal is %s.", settings_text(analysis->settings, SETTING_GOAL))},
	    {analysis->settings->seed_coverages.count > 0,
	     arena_printf(arena, "The seeds' coverage is given as %s.",
	                  settings_text(analysis->settings, SETTING_SEED_COVERAGE))},
	    {budgeted.count > 0,
	     arena_printf(arena, "The trials ran on a budget of executions, at which final-at-execs is read: %s.",
	                  names_in_words(arena, budgeted, 30))},
	    {replicates, "Replicates of one seed count once, as their median."},
	    {campaign->measurements.count > 1 && text_equal(analysis->measurement, OWN_MEASUREMENT),
	     arena_printf(arena, "%s%s.",
	                  analysis->has_metric[METRIC_FINAL] ? "Coverage is each fuzzer's own count"
	                                                     : "The same trials are timed in several ways",
	                  names_options(analysis->settings) ? "; --measurement picks another" : "")},
	    {analysis->measurement && !text_equal(analysis->measurement, OWN_MEASUREMENT),
	     arena_printf(arena, "Coverage is the measurement '%s'.", analysis->measurement ? analysis->measurement : "")},
	    {analysis->settings->preset.disclosure != NULL, analysis->settings->preset.disclosure},
	};
	EACH (other, others, COUNT_OF(others))
		if (other->holds)
			VEC_PUSH(arena, sentences, other->sentence);
	return sentences;
}
