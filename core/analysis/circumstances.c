#include "core/analysis/circumstances.h"

#include "core/analysis/likeness.h"
#include "core/analysis/scales.h"
#include "core/analysis/verdict.h"

/* Hosts' names, paths and binaries may well be new each night. Processors, seeds and scales always matter. */
typedef struct Differences {
	unsigned sure, nominal;
} Differences;

static const Member *first_included(const Cell *cell)
{
	if (cell)
		EACH (member, cell->members, cell->count)
			if (member_included(member))
				return member;
	return NULL;
}

static Differences differences_of(const Settings *settings, const Member *earlier, const Member *later)
{
	Likeness likeness = provenance_compare(later->cell, earlier->cell);
	bool is_replay = later->coverage && later->coverage->neutral;
	const struct {
		Aspect aspect;
		Caveat caveat;
		bool is_sure;
	} rules[] = {
	    {ASPECT_HARDWARE, CAVEAT_OTHER_MACHINE,
	     member_detail(earlier, DETAIL_PROCESSOR) && member_detail(later, DETAIL_PROCESSOR)},
	    {ASPECT_MACHINES, CAVEAT_OTHER_MACHINE, false},
	    {ASPECT_SEEDS, CAVEAT_OTHER_SEEDS, member_detail(earlier, DETAIL_SEEDS) && member_detail(later, DETAIL_SEEDS)},
	    {is_replay ? ASPECT_MEASURE : ASPECT_BUILD, CAVEAT_OTHER_BUILD, is_replay},
	    {ASPECT_BUILD, CAVEAT_OTHER_BUILD, false},
	};
	Differences differences = {scale_gap(settings, later->cell, earlier->cell).kind ? BIT(CAVEAT_OTHER_BUILD) : 0};
	EACH (rule, rules, COUNT_OF(rules))
		if (likeness.of[rule->aspect] == MATCH_DIFFERENT)
			*(rule->is_sure ? &differences.sure : &differences.nominal) |= BIT(rule->caveat);
	return differences;
}

/* Those that differ at over half of a target's steps. */
static unsigned routine_among(const Differences *steps, size_t count, size_t compared)
{
	static const Caveat kinds[] = {CAVEAT_OTHER_MACHINE, CAVEAT_OTHER_SEEDS, CAVEAT_OTHER_BUILD};
	unsigned routine = 0;
	EACH (kind, kinds, COUNT_OF(kinds)) {
		size_t differing = 0;
		EACH (step, steps, count)
			differing += (step->nominal & BIT(*kind)) != 0;
		if (differing > 2 && 2 * differing > compared)
			routine |= BIT(*kind);
	}
	return routine;
}

Circumstances circumstances_of(Arena *arena, const Analysis *analysis, NameList versions)
{
	size_t targets = analysis->scopes.count;
	Circumstances circumstances = {ARENA_NEW(arena, unsigned, versions.count *targets)};
	for (size_t target = 0; target < targets; target++) {
		Differences *steps = NEW(Differences, versions.count);
		const Member *earlier = NULL;
		size_t compared = 0;
		for (size_t version = 0; version < versions.count; version++) {
			const Member *member = first_included(scope_cell(&analysis->scopes.at[target], versions.at[version]));
			if (member && earlier) {
				steps[version] = differences_of(analysis->settings, earlier, member);
				compared++;
			}
			earlier = member ? member : earlier;
		}
		unsigned routine = routine_among(steps, versions.count, compared);
		for (size_t version = 0; version < versions.count; version++)
			circumstances.changed[version * targets + target] =
			    steps[version].sure | (steps[version].nominal & ~routine);
		circumstances.has_many_machines |= (routine & BIT(CAVEAT_OTHER_MACHINE)) != 0;
		circumstances.is_built_anew |= (routine & BIT(CAVEAT_OTHER_BUILD)) != 0;
		free(steps);
	}
	return circumstances;
}
