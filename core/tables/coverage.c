#include "core/analysis/unions.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"n", "n", COLUMN_NUMBER, ESSENTIAL},
    {"median", "median", COLUMN_NUMBER, ESSENTIAL},
    {"mean", "mean", COLUMN_NUMBER, IMPORTANT},
    {"q1", "Q1", COLUMN_NUMBER, USEFUL, "quartiles"},
    {"q3", "Q3", COLUMN_NUMBER, USEFUL, "quartiles"},
    {"min", "min", COLUMN_NUMBER, OPTIONAL, "range"},
    {"max", "max", COLUMN_NUMBER, OPTIONAL, "range"},
    {"union", "union", COLUMN_NUMBER, IMPORTANT},
    {"unique", "unique", COLUMN_NUMBER, IMPORTANT},
    {"unit", "unit", COLUMN_NAME, OPTIONAL},
};

static void add_cell(Table *table, const Analysis *analysis, const Cell *cell)
{
	MetricId metric = analysis->metrics.at[0];
	Description about = cell_describe_metric(analysis, cell, metric);
	table_add_row(table, cell->scope->target, cell->config);
	put_count(table, "n", about.count);
	put_value(table, "median", metric, about.median);
	put_value(table, "mean", metric, about.mean);
	put_value(table, "q1", metric, about.q1);
	put_value(table, "q3", metric, about.q3);
	put_value(table, "min", metric, about.min);
	put_value(table, "max", metric, about.max);
	if (text_equal(analysis->measurement, OWN_MEASUREMENT)) {
		put_number(table, "union", cell_union(cell, (Selection){0}));
		put_number(table, "unique", cell_unique(cell));
	}
	put_text(table, "unit", metrics[metric].of_coverage && about.count ? cell->unit : NULL);
}

/* Makes the best centres of one target's rows strong, and notes who has them. Unlike units have no best. */
static void mark_best(Table *table, const Analysis *analysis, size_t first_row, NameList *winners)
{
	Direction direction = metrics[analysis->metrics.at[0]].direction;
	const char *center = words_center(analysis->settings);
	Row *rows = table->rows.at + first_row;
	size_t count = table->rows.count - first_row;
	Extent range = no_extent();
	const char *unit = NULL;
	EACH (row, rows, count) {
		const Entry *own = row_entry(table, row, "unit");
		if (!known(row_entry(table, row, center)->number))
			continue;
		if (known(range.low) && !text_equal(own->text, unit))
			return;
		unit = own->text;
		extent_add(&range, row_entry(table, row, center)->number);
	}
	EACH (row, rows, count) {
		Entry *entry = row_entry(table, row, center);
		entry->strong = count > 1 && direction != NO_BETTER_SIDE &&
		                entry->number == (direction == LOWER_IS_BETTER ? range.low : range.high);
		if (entry->strong)
			VEC_PUSH(table->arena, *winners, row->config);
	}
}

static void mark_significance(Table *table, Analysis *analysis, size_t first_row, size_t *next)
{
	ComparisonList summary = analysis_summary(analysis);
	for (; *next < summary.count && text_equal(summary.at[*next].scope->target, VEC_LAST(table->rows).target);
	     ++*next) {
		const Comparison *comparison = &summary.at[*next];
		if (comparison->reading.metric != analysis->metrics.at[0] || comparison->claim.verdict >= VERDICT_NEGLIGIBLE)
			continue;
		EACH (row, table->rows.at + first_row, table->rows.count - first_row)
			if (text_equal(row->config, comparison->config.config))
				row_entry(table, row, words_center(analysis->settings))->mark = comparison->test.a12 > 0.5 ? "▲" : "▼";
	}
}

static void add_finding(Table *table, const Analysis *analysis, NameList winners)
{
	size_t most;
	if (!names_commonest(winners, &most))
		return;
	NameList leaders = {0};
	VEC_EACH (config, analysis->configs) {
		size_t wins = 0;
		VEC_EACH (winner, winners)
			wins += text_equal(*winner, *config);
		if (wins == most)
			VEC_PUSH(table->arena, leaders, *config);
	}
	table_add_finding(table, "%s %s the best %s most often: on %zu of %zu target%s.",
	                  names_in_words(table->arena, leaders, 6), leaders.count > 1 ? "each have" : "has",
	                  words_center(analysis->settings), most, analysis->scopes.count, plural(analysis->scopes.count));
}

bool build_coverage(Table *table, Analysis *analysis, Error *error)
{
	if (!analysis_check_metrics(analysis, error))
		return false;
	Arena *arena = table->arena;
	TABLE_COLUMNS(table, columns);
	NameList winners = {0};
	size_t next = 0;
	VEC_EACH (scope, analysis->scopes) {
		size_t first_row = table->rows.count;
		VEC_EACH (config, analysis->configs)
			if (scope_cell(scope, *config))
				add_cell(table, analysis, scope_cell(scope, *config));
		mark_best(table, analysis, first_row, &winners);
		mark_significance(table, analysis, first_row, &next);
	}
	add_finding(table, analysis, winners);
	const char *title = words_metrics(arena, analysis, one_metric(analysis->metrics.at[0]));

	Design design = design_of(analysis_summary(analysis));
	table->brief = arena_printf(arena, "%s · ▲ ▼ significant %s", title, words_baseline_briefly(arena, analysis));
	table->method =
	    arena_printf(arena, "%s %s, with %s for each config and target.", words_capital(arena, title),
	                 words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials));
	if (known(design.m.low))
		table->method =
		    arena_printf(arena, "%s ▲ and ▼ mark a significant gain or loss %s, by %s and %s.", table->method,
		                 words_baseline(arena, analysis), words_test(design.exact, design.asymptotic),
		                 words_correction(arena, analysis->settings, design.m));
	return true;
}
