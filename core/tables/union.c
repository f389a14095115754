/* What a deployment on several cores would get. */
#include "core/analysis/unions.h"
#include "core/present/method.h"
#include "core/tables/tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"config", "config", COLUMN_LABEL, ESSENTIAL},
    {"trials", "trials", COLUMN_NUMBER, ESSENTIAL},
    {"union", "mean union", COLUMN_NUMBER, ESSENTIAL},
    {"gain_pct", "over one trial", COLUMN_CHANGE, ESSENTIAL},
};

bool build_union(Table *table, Analysis *analysis, Error *error)
{
	TABLE_COLUMNS(table, columns);
	Extent gains = no_extent();
	VEC_EACH (scope, analysis->scopes)
		VEC_EACH (cell, scope->cells) {
			NumberList growth = cell_union_growth(table->arena, cell);
			for (size_t i = 0; i < growth.count; i++) {
				table_add_row(table, scope->target, cell->config);
				put_count(table, "trials", i + 1);
				put_number(table, "union", growth.at[i]);
				double gain = put_number(table, "gain_pct", 100 * (growth.at[i] / growth.at[0] - 1))->number;
				if (i + 1 == growth.count)
					extent_add(&gains, gain);
			}
		}
	if (!table->rows.count)
		return error_set(error,
		                 "a union needs the fuzz_bitmap of every included trial of a config, all from one build");
	table_add_finding(table, "All trials of a config together reach %s more edges than one.",
	                  words_extent(table->arena, gains, number_change));
	table->brief = "edges that so many trials reach together, from the bitmaps";
	table->method = "The edges in the union of so many whole trials' bitmaps, as the mean over all ways to choose "
	                "them. Nothing is tested.";
	return true;
}
