#include "core/tables/code_notes.h"

#include "core/analysis/code.h"

bool code_notes_add(Table *table, const Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	NameList missing = {0}, late = {0};
	bool measured = false;
	VEC_EACH (scope, analysis->scopes) {
		CodeScope code = code_scope(scope);
		measured |= code.program != NULL;
		EACH (member, scope->members, scope->count) {
			const TrialReach *reach = code_reach(&code, member);
			if (!member_included(member))
				continue;
			if (!reach)
				VEC_PUSH(arena, missing, member->trial->id);
			else if (reach->last_rise_s > scope->horizon_s ||
			         (!known(reach->last_rise_s) && scope->horizon_s < SHORT_SHARE * member->end_s))
				VEC_PUSH(arena, late, member->trial->id);
		}
	}
	if (!measured)
		return error_set(
		    error,
		    "the table %s needs source coverage: run `fuzzstat measure -o cov.tar.gz` with a build by clang "
		    "-fprofile-instr-generate -fcoverage-mapping, and add that file to the sources",
		    table->name);
	if (missing.count)
		table_add_note(table, "Not counted, since they were not measured on their target's coverage build: %s.",
		               names_in_words(arena, missing, 30));
	if (late.count)
		table_add_note(table,
		               "Branches, and all of a corpus without times, are those of whole trials, and so go past the "
		               "horizon in %s.",
		               names_in_words(arena, late, 5));
	return true;
}
