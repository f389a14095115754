/* The functions that a config and its baseline reach in different shares of their trials. */
#include "core/analysis/relcov.h"
#include "core/present/code_sentences.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/code_notes.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"baseline", "baseline", COLUMN_NAME},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"file", "file", COLUMN_NAME, USEFUL},
    {"function", "function", COLUMN_NAME, ESSENTIAL},
    {"line", "line", COLUMN_NUMBER, USEFUL},
    {"reached_baseline", "base", COLUMN_NUMBER, ESSENTIAL, "reached"},
    {"reached_config", "new", COLUMN_NUMBER, ESSENTIAL, "reached"},
    {"branches_baseline", "base", COLUMN_NUMBER, IMPORTANT, "branches"},
    {"branches_config", "new", COLUMN_NUMBER, IMPORTANT, "branches"},
    {"first_s", "first", COLUMN_SECONDS, USEFUL},
    {"p", "p", COLUMN_P, OPTIONAL},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"input", "input", COLUMN_NAME},
};

static const SourceFunction *function_of(const CodeRow *row)
{
	return &row->code.program->functions.at[row->function];
}

static bool reach_differs(const CodeRow *row)
{
	return row->config.reached * row->baseline.count != row->baseline.reached * row->config.count;
}

static void put_reached(Table *table, const char *key, FunctionSide side)
{
	put_count(table, key, side.reached)->shown = arena_printf(table->arena, "%zu/%zu", side.reached, side.count);
}

static void add_row(Table *table, const CodeRow *row)
{
	Arena *arena = table->arena;
	const SourceFunction *function = function_of(row);
	const char *file = code_file_name(&row->code, function->file);
	const FunctionReach *first = row->config.first;
	if (!first || (row->baseline.first && row->baseline.first->first_s < first->first_s))
		first = row->baseline.first;
	table_add_row(table, row->code.scope->target, row->pair->config)->detail = arena_printf(
	    arena, "On %s, %s reaches %s (%s:%u) in %zu of %zu trials, and %s in %zu of %zu. The first input is %s.",
	    row->code.scope->target, row->pair->config, function->name, file, function->line, row->config.reached,
	    row->config.count, row->pair->baseline, row->baseline.reached, row->baseline.count, first->input);
	put_text(table, "baseline", row->pair->baseline);
	put_text(table, "file", file);
	put_text(table, "function", function->name);
	put_count(table, "line", function->line)->shown = arena_printf(arena, "%u", function->line);
	put_reached(table, "reached_baseline", row->baseline);
	put_reached(table, "reached_config", row->config);
	put_number(table, "branches_baseline", row->baseline.branches);
	put_number(table, "branches_config", row->config.branches);
	put_number(table, "first_s", first->first_s);
	put_number(table, "p", row->outcome.p);
	put_number(table, "p_adj", row->outcome.p_adjusted)->strong = row->outcome.p_adjusted < table->alpha;
	put_text(table, "input", first->input);
}

/* Two configs may enter the same functions and still take different branches there. Bonferroni's correction applies. */
static void add_deeper(Table *table, const Analysis *analysis, CodeRowList rows, const Scope *scope, const Pair *pair)
{
	enum { MOST_NAMED = 3 };
	NameList functions = {0};
	double tests = 0;
	VEC_EACH (row, rows)
		tests += row->code.scope == scope && row->pair == pair && !reach_differs(row) && function_of(row)->branches;
	VEC_EACH (row, rows)
		if (row->code.scope == scope && row->pair == pair && !reach_differs(row) &&
		    row->config.branches != row->baseline.branches &&
		    code_branches_p(analysis, row) * fmax(tests, 1) < table->alpha)
			VEC_PUSH(table->arena, functions,
			         arena_printf(table->arena, "%s (%+g)", function_of(row)->name,
			                      row->config.branches - row->baseline.branches));
	if (functions.count)
		table_add_finding(table, "On %s, where %s and %s reach a function alike, %s's median branches differ in %s.",
		                  scope->target, pair->config, pair->baseline, pair->config,
		                  names_in_words(table->arena, functions, MOST_NAMED));
}

static void add_scores(Table *table, const Analysis *analysis, const Scope *scope)
{
	Arena *arena = table->arena;
	BranchUnions unions = branch_unions(arena, code_scope(scope));
	const Cell *baseline = scope_cell(scope, analysis->pairs.at[0].baseline);
	NameList scores = {0};
	VEC_EACH (config, analysis->configs) {
		const Cell *cell = scope_cell(scope, *config);
		double share = cell && baseline ? relcov(&unions, cell, baseline) : NAN;
		if (known(share))
			VEC_PUSH(arena, scores,
			         arena_printf(arena, "%s %s and %s", *config, number_fixed(arena, share, 3),
			                      number_fixed(arena, known_or(relscore(&unions, cell), 0), 2)));
	}
	if (scores.count)
		table_add_note(table, "On %s, relcov against %s, and relscore: %s. The table relcov has all pairs.",
		               scope->target, analysis->pairs.at[0].baseline, names_join(arena, scores, "; "));
}

bool build_code(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	if (!code_notes_add(table, analysis, error))
		return false;
	CodeRowList rows = code_compare(arena, analysis);
	if (!rows.count)
		return error_set(error, "the table code compares configs, and no target has measured trials of both of a pair");
	TABLE_COLUMNS(table, columns);
	if (!analysis->baseline)
		table_column(table, "baseline")->priority = ESSENTIAL;
	Extent m = no_extent(), trials = no_extent();
	VEC_EACH (row, rows) {
		if (reach_differs(row))
			add_row(table, row);
		extent_add(&m, (double)row->outcome.m);
		extent_add(&trials, (double)row->config.count);
		extent_add(&trials, (double)row->baseline.count);
	}
	table->findings = code_sentences_of(arena, analysis, rows, NULL);
	if (!table->rows.count)
		table_add_finding(table, "Each function is reached by the same share of the trials on both sides.");
	VEC_EACH (scope, analysis->scopes) {
		VEC_EACH (pair, analysis->pairs)
			add_deeper(table, analysis, rows, scope, pair);
		add_scores(table, analysis, scope);
	}
	table->brief =
	    arena_printf(arena, "trials that reach each function %s · Fisher · %s", words_baseline_briefly(arena, analysis),
	                 words_correction_briefly(arena, analysis->settings, m));
	table->method = arena_printf(
	    arena,
	    "The trials that enter each function of the coverage build, %s, %s, with %s each. Branches are medians, as "
	    "llvm-cov counts them. p is from Fisher's exact test of each function that some trials reach and others do "
	    "not, "
	    "adjusted by %s.",
	    words_baseline(arena, analysis), words_horizon(arena, analysis, analysis_horizons(analysis)),
	    words_trials(arena, trials), words_correction(arena, analysis->settings, m));
	return true;
}
