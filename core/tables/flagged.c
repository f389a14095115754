/* The trials that stand apart, and why. */
#include "core/analysis/flags.h"
#include "core/present/sentences.h"
#include "core/tables/report_tables.h"

static const Column columns[] = {
    {"id", "trial", COLUMN_NAME, ESSENTIAL},
    {"included", "used", COLUMN_NAME, ESSENTIAL},
    {"why", "flags and their reasons", COLUMN_TEXT, ESSENTIAL},
};

static bool build_flagged(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	Arena *arena = table->arena;
	analysis_flag(analysis);
	TABLE_COLUMNS(table, columns);
	for (int by_outcome = 0; by_outcome < 2; by_outcome++)
		VEC_EACH (member, analysis->members) {
			if (!member->flags || flagged_by_outcome(member) != by_outcome)
				continue;
			table_add_row(table, NULL, NULL);
			put_text(table, "id", member->trial->id);
			put_text(table, "included", member_included(member) ? "yes" : "no")->tone =
			    member_included(member) ? TONE_PLAIN : TONE_BAD;
			put_text(table, "why", names_join(arena, flag_sentences(arena, member), " "));
		}
	if (table->rows.count)
		table_add_finding(table, "Flagged trials: %zu of %zu.", table->rows.count, analysis->members.count);
	else
		table_add_finding(table, "No trial is flagged.");
	table->method =
	    "A flag compares a trial with the others of its config and target. Those that are only low or high come "
	    "last: that is an outcome, and no reason to leave one out.";
	return true;
}

const TableSpec flagged_spec = {.name = "flagged",
                                .title = "Flagged trials",
                                .build = build_flagged,
                                .lists_left_out_itself = true,
                                .names_baseline = true};
