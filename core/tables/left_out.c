#include "core/present/left_out.h"
#include "core/present/left_out_groups.h"
#include "core/present/method.h"
#include "core/tables/report_tables.h"

static void put_left_out_rows(Table *table, const LeftOut *trials, size_t count)
{
	static const Column columns[] = {
	    {"id", "trial", COLUMN_NAME, ESSENTIAL},
	    {"reason", "reason", COLUMN_TEXT, ESSENTIAL},
	    {"put_back", "with the trials put back", COLUMN_TEXT, ESSENTIAL},
	};
	TABLE_COLUMNS(table, columns);
	EACH (trial, trials, count) {
		table_add_row(table, NULL, NULL)->detail =
		    arena_printf(table->arena, "%s – %s. Put back: %s.", trial->id, trial->reason, trial->put_back);
		put_text(table, "id", trial->id);
		put_text(table, "reason", trial->reason);
		put_text(table, "put_back", trial->put_back);
	}
}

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

static bool build_reasons(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	static const Column columns[] = {
	    {"reason", "reason", COLUMN_TEXT, ESSENTIAL},      {"count", "trials", COLUMN_NUMBER, ESSENTIAL},
	    {"tables", "left out of", COLUMN_TEXT, ESSENTIAL}, {"put_back", "with all put back", COLUMN_TEXT, ESSENTIAL},
	    {"ids", "which", COLUMN_LIST, DATA_ONLY},
	};
	Arena *arena = table->arena;
	TABLE_COLUMNS(table, columns);
	LeftOutGroups groups = left_out_groups(arena, analysis);
	size_t total = 0;
	VEC_EACH (group, groups) {
		NameList ids = {0};
		VEC_EACH (member, group->members) {
			const char *id = (*member)->trial->id;
			VEC_PUSH(arena, ids, group->reasons_differ ? arena_printf(arena, "%s (%s)", id, (*member)->reason) : id);
		}
		table_add_row(table, NULL, NULL);
		put_text(table, "reason", group->reason);
		put_count(table, "count", ids.count);
		put_text(table, "tables", group->tables);
		put_text(table, "put_back", group->put_back);
		put_text(table, "ids", names_join(arena, ids, ";"));
		total += ids.count;
	}
	if (total)
		table_add_finding(table, "Trials left out: %zu of %zu.", total, analysis->members.count);
	else
		table_add_finding(table, "No trial is short, excluded or unreadable.");
	table->method = "A trial is put back at its last value.";
	return true;
}

const TableSpec left_out_reasons_spec = {.name = "left-out-reasons",
                                         .title = "Trials left out",
                                         .build = build_reasons,
                                         .lists_left_out_itself = true,
                                         .names_baseline = true};
