/* The matrix of all pairs: on how many targets the row's config beats the column's. */
#include "core/analysis/ranking.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

bool build_pairs(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	Arena *arena = table->arena;
	NameList configs = analysis_paired_configs(arena, analysis);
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
			row->entries[j + 1].number = i == j || !analysis->baseline ? NAN : 0;
	}
	/* Under --compare, a pair that is not tested has no count. */
	EACH (pair, analysis->pairs.at, analysis->baseline ? 0 : analysis->pairs.count) {
		long ours = names_find(configs, pair->config), theirs = names_find(configs, pair->baseline);
		table->rows.at[ours].entries[1 + theirs].number = table->rows.at[theirs].entries[1 + ours].number = 0;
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
	table_add_finding(table, "%zu of the %zu tests between pairs of configs show a winner.", decided,
	                  design.exact + design.asymptotic);
	table->brief = arena_printf(arena, "%s, %s pairs · %s", title, analysis->baseline ? "all" : "chosen",
	                            words_correction_briefly(arena, analysis->settings, design.m));
	table->method = arena_printf(
	    arena,
	    "The number of targets on which the row's config is significantly ahead of the column's in %s, "
	    "%s, with %s each, by %s and %s.",
	    title, words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials),
	    words_test(design.exact, design.asymptotic), words_correction(arena, analysis->settings, design.m));
	return true;
}
