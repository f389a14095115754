#include "core/present/left_out.h"

#include "core/present/sentences.h"

static const char *put_back_words(Arena *arena, const Member *member, AffectedVerdicts affected)
{
	enum { MOST_UNCHANGED_SHOWN = 4 };
	NameList changed = {0}, unchanged = {0};
	VEC_EACH (one, affected) {
		if ((one->cell != member->cell && one->other != member->cell) || one->verdict == VERDICT_NONE)
			continue;
		if (one->verdict == one->put_back)
			VEC_PUSH(arena, unchanged, arena_printf(arena, "%s stays %s", one->what, words_verdict(one->verdict)));
		else
			VEC_PUSH(arena, changed,
			         arena_printf(arena, "%s %s → %s", one->what, words_verdict(one->verdict),
			                      words_verdict(one->put_back)));
	}
	if (unchanged.count > MOST_UNCHANGED_SHOWN)
		VEC_PUSH(arena, changed, arena_printf(arena, "%zu verdicts stay as they are", unchanged.count));
	else
		VEC_EACH (words, unchanged)
			VEC_PUSH(arena, changed, *words);
	return changed.count ? names_join(arena, changed, "; ") : "no test depends on it";
}

void left_out_add(Table *table, const Member *member, const char *reason, AffectedVerdicts affected)
{
	Arena *arena = table->arena;
	if (member->standing == STANDING_EXCLUDED)
		reason = arena_printf(arena, "excluded: %s", reason);
	VEC_PUSH(arena, table->left_out,
	         (LeftOut){arena_string(arena, member->trial->id), arena_string(arena, reason),
	                   member_readable(member) ? put_back_words(arena, member, affected) : "it has no values"});
}

void left_out_add_all(Table *table, Analysis *analysis)
{
	AffectedVerdicts affected = {0};
	size_t next = 0;
	const Scope *scope = NULL;
	VEC_EACH (member, analysis->members) {
		if (member_included(member))
			continue;
		ComparisonList rows = analysis_summary(analysis);
		if (scope != member->cell->scope)
			affected.count = 0;
		scope = member->cell->scope;
		for (; next < rows.count && rows.at[next].scope <= scope; next++) {
			const Comparison *row = &rows.at[next];
			if (row->scope == scope && row->config.config)
				VEC_PUSH(table->arena, affected,
				         (AffectedVerdict){
				             row->config.cell, row->baseline.cell,
				             arena_printf(table->arena, "%s %s", row->config.config, metric_names[row->reading.metric]),
				             row->claim.verdict, row->claim.put_back_verdict});
		}
		left_out_add(table, member, member->reason, affected);
	}
}
