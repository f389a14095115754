/* How much of each config's branches the trials of every config cover. */
#include "core/analysis/relcov.h"
#include "core/analysis/ranking.h"
#include "core/tables/code_notes.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},     {"config", "config", COLUMN_LABEL, ESSENTIAL},
    {"other", "of", COLUMN_NAME, ESSENTIAL},           {"relcov", "relcov", COLUMN_RATIO, ESSENTIAL},
    {"relscore", "relscore", COLUMN_FIXED, ESSENTIAL},
};

static void add_config(Table *table, const Analysis *analysis, const BranchUnions *unions, const Cell *cell)
{
	double score = relscore(unions, cell);
	VEC_EACH (config, analysis->configs) {
		const Cell *other = scope_cell(cell->scope, *config);
		if (!other)
			continue;
		table_add_row(table, cell->scope->target, cell->config);
		put_text(table, "other", *config);
		put_number(table, "relcov", relcov(unions, cell, other));
		put_number(table, "relscore", score);
	}
}

bool build_relcov(Table *table, Analysis *analysis, Error *error)
{
	if (!code_notes_add(table, analysis, error))
		return false;
	if (analysis->configs.count > MOST_CONFIGS_RANKED)
		return error_set(error, "relcov takes up to %d configs; choose some with --configs", MOST_CONFIGS_RANKED);
	TABLE_COLUMNS(table, columns);
	VEC_EACH (scope, analysis->scopes) {
		BranchUnions unions = branch_unions(table->arena, code_scope(scope));
		VEC_EACH (config, analysis->configs)
			if (unions.code.program && scope_cell(scope, *config))
				add_config(table, analysis, &unions, scope_cell(scope, *config));
	}
	table->brief = "relcov and relscore over the branches of the coverage build";
	table->method =
	    "relcov is the median, over a config's trials, of the share of the other config's union of branches "
	    "that the trial covers; against itself, it tells how reliable the config is. relscore sums, over "
	    "branches, the configs that never take one times the share of this config's trials that do. "
	    "Nothing is tested.";
	return true;
}
