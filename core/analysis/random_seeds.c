#include "core/analysis/random_seeds.h"

const char *shared_random_seeds(Arena *arena, const Scope *scope)
{
	NameList clauses = {0};
	VEC_EACH (cell, scope->cells) {
		NameList seeds = {0};
		EACH (member, cell->members, cell->count)
			if (member_included(member) && !member->is_replicate && member->trial->setup.random_seed)
				VEC_PUSH(arena, seeds, member->trial->setup.random_seed);
		size_t sharing = 0;
		const char *seed = names_commonest(seeds, &sharing);
		if (seed && sharing > 1)
			VEC_PUSH(arena, clauses, arena_printf(arena, "%zu trials of %s (-s %s)", sharing, cell->config, seed));
	}
	return clauses.count
	           ? arena_printf(arena,
	                          "%s ran with the same random seed, so they are not independent and p may be too small",
	                          names_in_words(arena, clauses, 4))
	           : NULL;
}
