#include "config.h"

#include "exporters/report/methods.h"

#include "core/analysis/bugs.h"
#include "core/claims/effects.h"
#include "core/present/left_out_groups.h"
#include "core/present/likeness_words.h"
#include "core/present/method.h"
#include "core/present/print.h"
#include "core/present/run_words.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/markdown_text.h"

typedef struct Author {
	Arena *arena;
	Analysis *analysis;
	Methods text;
} Author;

/* The citation follows the words. */
PRINTF_LIKE(3, 4) static void add(Author *author, WorkId cites, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	const char *text = arena_vprintf(author->arena, format, arguments);
	va_end(arguments);
	VEC_PUSH(author->arena, author->text, (Phrase){text, cites});
}

static void end_paragraph(Author *author)
{
	VEC_PUSH(author->arena, author->text, (Phrase){0});
}

static void add_sentences(Author *author, NameList sentences)
{
	VEC_EACH (sentence, sentences)
		add(author, WORK_NONE, " %s", *sentence);
}

static void add_design(Author *author)
{
	const Analysis *analysis = author->analysis;
	Arena *arena = author->arena;
	NameList configs = analysis_paired_configs(arena, analysis);
	size_t targets = analysis->scopes.count;
	Extent trials = no_extent();
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (cell, scope->cells)
			if (names_find(configs, cell->config) >= 0)
				extent_add(&trials, (double)cell->count);
	add(author, WORK_KLEES, "We evaluate %s on %zu target%s. The outcome of a fuzzing run is random",
	    names_in_words(arena, configs, 20), targets, plural(targets));
	add(author, WORK_NONE, ", and we have %s trial%s of each configuration on each target that it ran on.",
	    words_extent(arena, trials, number_round), trials.high == 1 ? "" : "s");
	add_sentences(author, words_runs(arena, analysis));
	if (analysis->pairs.at[0].config)
		add(author, WORK_NONE, " The comparison is %s.", words_baseline(arena, analysis));
}

static const char *rule_for_short_trials(const Settings *settings)
{
	if (settings->shortest_horizon || settings->preset.has_no_short)
		return "The horizon is never past the earliest end of a target's trials, so none counts as short.";
	if (settings->short_policy == SHORT_CARRY)
		return "A trial that ended before 95% of its target's length is kept at its last value.";
	return "A trial that ended before 95% of its target's length is left out.";
}

static void add_correction(Author *author, Extent m)
{
	static const WorkId sources[] = {[CORRECTION_HOLM] = WORK_HOLM,
	                                 [CORRECTION_BH] = WORK_BENJAMINI_HOCHBERG,
	                                 [CORRECTION_BY] = WORK_BENJAMINI_YEKUTIELI,
	                                 [CORRECTION_NONE] = WORK_NONE};
	const Settings *settings = author->analysis->settings;
	add(author, sources[settings->correction], " We apply %s", words_correction(author->arena, settings, m));
	add(author, WORK_NONE, ".");
}

static void add_test(Author *author, const char *test, Extent m)
{
	add(author, WORK_MANN_WHITNEY, " We test each difference with %s", test);
	add(author, WORK_VARGHA_DELANEY, " and give its size as Vargha and Delaney's Â12");
	add(author, WORK_NONE, ".");
	add_correction(author, m);
	add(author, WORK_NONE,
	    " We call a result better or worse when its %sp is under %g and Â12 is above 0.56 or below 0.44.",
	    author->analysis->settings->correction == CORRECTION_NONE ? "" : "adjusted ",
	    author->analysis->settings->alpha);
	if (author->analysis->settings->preset.has_no_guards)
		return;
	add(author, WORK_BRUNNER_MUNZEL, " A test that allows unequal spreads");
	add(author, WORK_NONE, " must agree.");
}

static void add_factors(Author *author)
{
	Arena *arena = author->arena;
	EffectList effects;
	if (!effects_analyse(arena, author->analysis, one_metric(author->analysis->metrics.at[0]), &effects, NULL))
		return;
	FactorList factors = analysis_factors(arena, author->analysis);
	NameList described = {0};
	VEC_EACH (factor, factors)
		VEC_PUSH(arena, described,
		         arena_printf(arena, "%s (%s)", factor->name, names_join(arena, factor->levels, ", ")));
	add(author, WORK_NONE,
	    " We vary %s. We test each level against its factor's first with a rank test that is stratified by target and "
	    "by the other factors.%s These %zu terms are corrected among themselves.",
	    names_in_words(arena, described, MOST_FACTORS),
	    VEC_LAST(effects).other
	        ? " Two factors interact if their gains do not multiply, which we test likewise on sums of logarithms."
	        : "",
	    effects.count);
}

static void add_metrics(Author *author)
{
	Analysis *analysis = author->analysis;
	Arena *arena = author->arena;
	const Settings *settings = analysis->settings;
	Extent horizons = analysis_horizons(analysis);
	size_t left_out = 0;
	VEC_EACH (member, analysis->members)
		left_out += !member_included(member);
	add(author, WORK_NONE, " We report the %s of %s", words_center(settings),
	    words_metrics(arena, analysis, analysis->metrics));
	if (known(horizons.low))
		add(author, WORK_NONE, " at a horizon of %s. %s", words_extent(arena, horizons, number_duration),
		    rule_for_short_trials(settings));
	else
		add(author, WORK_NONE, " at the end of each trial.");
	if (left_out)
		add(author, WORK_NONE,
		    " Of the %zu trials, %zu %s left out as short, unmeasured, unreadable or excluded by us.",
		    analysis->members.count, left_out, left_out == 1 ? "is" : "are");
	else
		add(author, WORK_NONE, " No trial was left out.");
	Design design = design_of(analysis_summary(analysis));
	if (!design.exact && !design.asymptotic)
		return;
	add_test(author, words_test(design.exact, design.asymptotic), design.m);
	bool has_deaths = false;
	VEC_EACH (row, analysis->summary)
		has_deaths |= known(row->claim.with_short_z);
	if (has_deaths && !settings->preset.has_no_guards) {
		add(author, WORK_FINKELSTEIN_SCHOENFELD, " So must one that puts the short trials back");
		add(author, WORK_NONE, ".");
	}
	if (settings->trial_budget) {
		add(author, WORK_POCOCK, " The test is group-sequential");
		add(author, WORK_NONE, ". %s", words_stop_rule(settings));
	}
	if (analysis->scopes.count > 1)
		add(author, WORK_NONE,
		    " Over all targets, each counts equally: we give the geometric mean of the ratios of %ss with Student's "
		    "%g%% interval, "
		    "and test the mean Â12 with a rank test that is stratified by target.",
		    words_center(settings), 100 * (1 - settings->alpha));
	add_factors(author);
}

static void add_bugs(Author *author)
{
	const Analysis *analysis = author->analysis;
	BugReport report;
	if (!bugs_analyse(author->arena, analysis, &report, NULL))
		return;
	Extent horizons = no_extent(), m = no_extent();
	size_t exact = 0, asymptotic = 0, left_out = 0;
	bool by_gehan = false;
	VEC_EACH (row, report.rows) {
		extent_add(&horizons, row->side.horizon_s);
		by_gehan |= row->by_gehan;
		if (!claim_tested(&row->claim))
			continue;
		extent_add(&m, (double)row->claim.outcome.m);
		exact += analysis->settings->test != TEST_ASYMPTOTIC;
		asymptotic += analysis->settings->test != TEST_EXACT || 2 * row->side.count > MOST_TRIALS_FOR_EXACT_TEST;
	}
	VEC_EACH (member, analysis->members)
		left_out += member->standing >= STANDING_EXCLUDED;
	add(author, WORK_KAPLAN_MEIER,
	    " We measure the time to %s up to a horizon of %s. A trial that misses it is censored: it counts as the "
	    "horizon in "
	    "means and tests, and medians are Kaplan and Meier's",
	    report.labelled ? "each bug" : "the first crash", words_extent(author->arena, horizons, number_duration));
	add(author, WORK_NONE, ". A speed-up is a ratio of %ss.", bugs_by_median(analysis->settings) ? "median" : "mean");
	if (left_out + report.unknown.count)
		add(author, WORK_NONE, " Trials that are unreadable, excluded by us or silent on bugs are left out.");
	if (known(m.low))
		add_test(author, words_test(exact, asymptotic), m);
	if (by_gehan) {
		add(author, WORK_GEHAN, " Where a trial ended short without a find, the test takes Gehan's form");
		add(author, WORK_NONE, ".");
	}
}

Methods methods_of(Arena *arena, Analysis *analysis, bool of_metrics, bool of_bugs)
{
	Author author = {arena, analysis};
	add_design(&author);
	if (of_metrics)
		add_metrics(&author);
	if (of_metrics && of_bugs)
		end_paragraph(&author);
	if (of_bugs)
		add_bugs(&author);
	add_sentences(&author, words_differences(arena, analysis, NULL,
	                                         of_metrics ? aspect_counted(analysis->metrics) : ASPECT_COUNT));
	add_sentences(&author, words_disclosures(arena, analysis));
	add(&author, WORK_NONE, " All figures are computed with fuzzstat " PACKAGE_VERSION ".");
	end_paragraph(&author);
	const char *left_out = words_left_out(arena, analysis, of_metrics);
	if (left_out) {
		add(&author, WORK_NONE, "%s", left_out);
		end_paragraph(&author);
	}
	return author.text;
}

NameList methods_paragraphs(Arena *arena, Methods methods)
{
	NameList paragraphs = {0};
	Buffer text = {0};
	VEC_EACH (phrase, methods) {
		if (!phrase->text) {
			VEC_PUSH(arena, paragraphs, buffer_finish(&text, arena));
			continue;
		}
		buffer_add(&text, phrase->text + (!text.length && *phrase->text == ' '));
		if (phrase->cites)
			buffer_printf(&text, " (%s)", work_in_brief(arena, phrase->cites));
	}
	return paragraphs;
}

NameList methods_references(Arena *arena, Methods methods)
{
	NameList references = {0};
	VEC_EACH (phrase, methods)
		if (phrase->cites)
			VEC_PUSH(arena, references, work_in_full(arena, phrase->cites));
	names_sort(&references);
	return references;
}

void methods_add_files(Arena *arena, ReportFiles *files, const char *stem, Methods methods, const Settings *settings)
{
	Buffer *markdown = report_file(arena, files, arena_printf(arena, "%s.md", stem)),
	       *latex = report_file(arena, files, arena_printf(arena, "%s.tex", stem));
	NameList paragraphs = methods_paragraphs(arena, methods);
	VEC_EACH (paragraph, paragraphs)
		markdown_add_paragraph(markdown, *paragraph);
	markdown_add_list(markdown, NULL, methods_references(arena, methods));
	NameMacros macros = print_of(arena, settings).macros;
	buffer_add(latex, "% Written by fuzzstat. Its citations are in references.bib.\n");
	latex_provide_macros(latex, macros);
	VEC_EACH (phrase, methods) {
		if (phrase->text)
			latex_add_named(latex, phrase->text, macros);
		else
			buffer_add(latex, phrase == &VEC_LAST(methods) ? "\n" : "\n\n");
		if (phrase->cites)
			buffer_printf(latex, "~\\cite{%s}", work_key(phrase->cites));
	}
}
