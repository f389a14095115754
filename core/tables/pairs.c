/* The matrix of all pairs: on how many targets the row's config beats the column's. */
#include "core/analysis/ranking.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

bool build_pairs(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	NameList configs = analysis->configs;
	if (configs.count > MOST_CONFIGS_RANKED)
		return error_set(error, "the matrix of pairs takes up to %d configs; choose some with --configs",
		                 MOST_CONFIGS_RANKED);
	MetricList metric = one_metric(analysis->metrics.at[0]);
	ComparisonList pairs = compare(
	    arena, analysis, (Question){.metrics = metric, .pairs = all_pairs(arena, analysis), .skip_missing = true});
	table_add_columns(table, &(Column){"config", "config", COLUMN_NAME, ESSENTIAL}, 1);
	VEC_EACH (config, configs)
		table_add_columns(table,
		                  &(Column){arena_printf(arena, "beats_%s", *config), arena_string(arena, *config),
		                            COLUMN_NUMBER, ESSENTIAL, "beats, on so many targets"},
		                  1);
	for (size_t i = 0; i < configs.count; i++) {
		Row *row = table_add_row(table, NULL, configs.at[i]);
		for (size_t j = 0; j < configs.count; j++)
			row->entries[j + 1].number = i == j ? NAN : 0;
	}
	size_t decided = 0;
	VEC_EACH (pair, pairs) {
		const char *winner = comparison_winner(pair),
		           *loser = winner == pair->config.config ? pair->baseline.config : pair->config.config;
		if (winner)
			table->rows.at[names_find(configs, winner)].entries[1 + names_find(configs, loser)].number++;
		decided += winner != NULL;
	}
	Design design = design_of(pairs);
	const char *title = words_metrics(arena, analysis, metric);
	table_add_finding(table, "%zu of the %zu tests between all pairs of configs show a winner.", decided,
	                  design.exact + design.asymptotic);
	table->brief =
	    arena_printf(arena, "%s, all pairs · %s", title, words_correction_briefly(arena, analysis->settings, design.m));
	table->method = arena_printf(
	    arena,
	    "The number of targets on which the row's config is significantly ahead of the column's in %s, "
	    "%s, with %s each, by %s and %s.",
	    title, words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials),
	    words_test(design.exact, design.asymptotic), words_correction(arena, analysis->settings, design.m));
	return true;
}
