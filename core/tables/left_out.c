#include "core/present/left_out.h"
#include "core/present/method.h"
#include "core/tables/tables.h"

bool build_left_out(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	left_out_add_all(table, analysis);
	put_left_out_rows(table, table->left_out.at, table->left_out.count);
	table->left_out.count = 0;
	table_add_finding(table, "Trials left out: %zu of %zu.", table->rows.count, analysis->members.count);
	table->brief = "short, excluded and unreadable trials";
	table->method = arena_printf(table->arena,
	                             "Every trial that is short, excluded or unreadable, and the verdicts %s with all of "
	                             "them put back at their last value, %s.",
	                             words_baseline(table->arena, analysis),
	                             words_horizon(table->arena, analysis, analysis_horizons(analysis)));
	return true;
}
