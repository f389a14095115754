#include "core/present/left_out_groups.h"

#include "core/analysis/bugs.h"
#include "core/base/map.h"
#include "core/present/sentences.h"

enum { MOST_CHANGES = 8, MOST_WHOLE_IDS = 12 };

static bool counts_for_bugs(Standing standing)
{
	return standing < STANDING_EXCLUDED;
}

static bool bears_on(const LeftOutGroup *group, const Claim *claim)
{
	VEC_EACH (member, group->members) {
		const Cell *cell = (*member)->cell;
		if (text_equal(cell->scope->target, claim->target) &&
		    (text_equal(cell->config, claim->config) || text_equal(cell->config, claim->baseline)))
			return true;
	}
	return false;
}

/* The claims whose verdict is another with all trials put back. */
static ClaimList unsettled_claims(Arena *arena, Analysis *analysis, bool of_bugs)
{
	ClaimList all = {0}, unsettled = {0};
	ComparisonList rows = analysis_summary(analysis);
	VEC_EACH (row, rows)
		VEC_PUSH(arena, all, row->claim);
	BugReport report;
	if (of_bugs && bugs_analyse(arena, analysis, &report, NULL))
		VEC_EACH (row, report.rows)
			VEC_PUSH(arena, all, row->claim);
	VEC_EACH (claim, all)
		if (claim->config && claim->baseline && claim->verdict != VERDICT_NONE &&
		    claim->put_back_verdict != VERDICT_NONE && claim->verdict != claim->put_back_verdict)
			VEC_PUSH(arena, unsettled, *claim);
	return unsettled;
}

static const char *words_put_back(Arena *arena, const LeftOutGroup *group, ClaimList unsettled)
{
	if (group->standing == STANDING_UNREADABLE)
		return "there are no values to put back";
	NameList changes = {0};
	VEC_EACH (claim, unsettled)
		if (!(claim->bug && counts_for_bugs(group->standing)) && bears_on(group, claim))
			VEC_PUSH(arena, changes,
			         arena_printf(arena, "%s on %s (%s) goes from %s to %s", claim->config, claim->target,
			                      claim->bug ? claim->bug : metric_names[claim->outcome.metric],
			                      words_verdict(claim->verdict), words_verdict(claim->put_back_verdict)));
	return changes.count ? names_in_words(arena, changes, MOST_CHANGES) : "no target's verdict changes";
}

static LeftOutGroups gather(Arena *arena, const Analysis *analysis)
{
	LeftOutGroups groups = {0};
	Map places = {0};
	VEC_EACH (member, analysis->members) {
		if (member_included(member))
			continue;
		const char *reason = member->reason;
		if (member->standing == STANDING_EXCLUDED)
			reason = arena_printf(arena, "excluded: %s", reason);
		bool is_short = member->standing == STANDING_SHORT;
		const char *kind = is_short ? arena_span(arena, reason, strcspn(reason, ":")) : reason;
		MapEntry *place = map_entry(&places, span_of(kind));
		if (!groups.count || !place->value) {
			place->value = ARENA_COPY(arena, &groups.count, 1);
			VEC_PUSH(arena, groups, (LeftOutGroup){member->standing, reason});
		}
		LeftOutGroup *group = &groups.at[*(const size_t *)place->value];
		group->reasons_differ |= !text_equal(group->reason, reason);
		if (group->reasons_differ)
			group->reason = kind;
		VEC_PUSH(arena, group->members, member);
	}
	map_free(&places);
	return groups;
}

LeftOutGroups left_out_groups(Arena *arena, Analysis *analysis)
{
	LeftOutGroups groups = gather(arena, analysis);
	if (!groups.count)
		return groups;
	bool has_bugs = analysis_has_bugs(analysis), bears_on_bugs = false;
	VEC_EACH (group, groups)
		bears_on_bugs |= has_bugs && group->standing == STANDING_EXCLUDED;
	ClaimList unsettled = unsettled_claims(arena, analysis, bears_on_bugs);
	VEC_EACH (group, groups) {
		group->tables =
		    has_bugs && counts_for_bugs(group->standing) ? "every table but those of times to bugs" : "every table";
		group->put_back = words_put_back(arena, group, unsettled);
	}
	return groups;
}

/* Many are named by config and target, and then by their own names alone. */
static const char *words_members(Arena *arena, const LeftOutGroup *group)
{
	NameList parts = {0}, trials = {0};
	VEC_EACH (member, group->members) {
		const Cell *cell = (*member)->cell;
		if (group->members.count <= MOST_WHOLE_IDS) {
			VEC_PUSH(arena, parts, (*member)->trial->id);
			continue;
		}
		VEC_PUSH(arena, trials, (*member)->trial->label[ROLE_TRIAL]);
		if (member != &VEC_LAST(group->members) && member[1]->cell == cell)
			continue;
		VEC_PUSH(
		    arena, parts,
		    arena_printf(arena, "%s on %s (%s)", cell->config, cell->scope->target, names_join(arena, trials, ", ")));
		trials.count = 0;
	}
	return names_in_words(arena, parts, SIZE_MAX);
}

const char *words_left_out(Arena *arena, Analysis *analysis, bool of_metrics)
{
	LeftOutGroups groups = left_out_groups(arena, analysis);
	NameList sentences = {0};
	VEC_EACH (group, groups)
		if (of_metrics || !counts_for_bugs(group->standing))
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "Left out of %s (%s): %s%s. %s%s.", group->tables, group->reason,
			                      group->members.count > MOST_WHOLE_IDS ? "trials of " : "",
			                      words_members(arena, group),
			                      group->standing == STANDING_UNREADABLE ? "For these, " : "With all trials put back, ",
			                      group->put_back));
	return sentences.count ? names_join(arena, sentences, " ") : NULL;
}
