#include "core/analysis/unions.h"
#include "core/analysis/likeness.h"

/* The length of the selected trials' maps in slots; 0 unless they can be merged. */
static size_t common_slots(const Cell *cell, Selection selection)
{
	size_t slots = 0;
	double map_size = NAN;
	EACH (member, cell->members, cell->count) {
		const Trial *trial = member->trial;
		if (!selection_has(selection, member))
			continue;
		if (!trial->bitmap || (slots && trial->bitmap->slots != slots) || fabs(trial->map_size - map_size) > 0)
			return 0;
		slots = trial->bitmap->slots;
		map_size = known_or(trial->map_size, map_size);
	}
	return slots;
}

static void add_maps(uint64_t *restrict words, const Cell *cell, Selection selection)
{
	EACH (member, cell->members, cell->count)
		if (selection_has(selection, member)) {
			const Bitmap *map = member->trial->bitmap;
			for (size_t i = 0, count = bitmap_word_count(map->slots); i < count; i++)
				words[i] |= map->words[i];
		}
}

/* The cell's slots that are not in `others`, which may be NULL. */
static double count_slots(const Cell *cell, Selection selection, size_t slots, const uint64_t *others)
{
	uint64_t *words = NEW(uint64_t, bitmap_word_count(slots));
	add_maps(words, cell, selection);
	double count = 0;
	for (size_t i = 0; i < bitmap_word_count(slots); i++)
		count += __builtin_popcountll(words[i] & ~(others ? others[i] : 0));
	free(words);
	return count;
}

double cell_union(const Cell *cell, Selection selection)
{
	size_t slots = cell ? common_slots(cell, selection) : 0;
	return slots ? count_slots(cell, selection, slots, NULL) : NAN;
}

static bool counts_alike(const Cell *first, const Cell *second)
{
	return provenance_compare(first, second).of[ASPECT_OWN_COUNT] != MATCH_DIFFERENT;
}

static bool any_included(const Cell *cell)
{
	EACH (member, cell->members, cell->count)
		if (member_included(member))
			return true;
	return false;
}

double cell_unique(const Cell *cell)
{
	const Selection included = {0};
	size_t slots = common_slots(cell, included);
	uint64_t *others = NEW(uint64_t, bitmap_word_count(slots));
	VEC_EACH (other, cell->scope->cells) {
		if (!slots || other == cell || !any_included(other))
			continue;
		if (common_slots(other, included) == slots && counts_alike(cell, other))
			add_maps(others, other, included);
		else
			slots = 0;
	}
	double count = slots ? count_slots(cell, included, slots, others) : NAN;
	free(others);
	return count;
}

Overlap cells_overlap(const Cell *first, const Cell *second)
{
	const Selection included = {0};
	size_t slots = common_slots(first, included);
	if (!slots || common_slots(second, included) != slots || !counts_alike(first, second))
		return (Overlap){NAN, NAN, NAN};
	uint64_t *seconds = NEW(uint64_t, bitmap_word_count(slots));
	add_maps(seconds, second, included);
	double only_first = count_slots(first, included, slots, seconds), both = cell_union(first, included) - only_first;
	free(seconds);
	return (Overlap){both, only_first, cell_union(second, included) - both};
}

/* How many slots were hit by exactly 0, 1, ... of the included trials. The caller frees it. */
static double *slots_by_finders(const Cell *cell, size_t slots, size_t *trials)
{
	double *histogram = NEW(double, cell->count + 1);
	*trials = 0;
	EACH (member, cell->members, cell->count)
		*trials += member_included(member);
	for (size_t word = 0; word < bitmap_word_count(slots); word++) {
		size_t finders[64] = {0};
		EACH (member, cell->members, cell->count)
			for (uint64_t bits = member_included(member) ? member->trial->bitmap->words[word] : 0; bits;
			     bits &= bits - 1)
				finders[__builtin_ctzll(bits)]++;
		EACH (count, finders, 64)
			histogram[*count]++;
	}
	return histogram;
}

NumberList cell_union_growth(Arena *arena, const Cell *cell)
{
	size_t slots = common_slots(cell, (Selection){0}), trials;
	if (!slots)
		return (NumberList){0};
	double *histogram = slots_by_finders(cell, slots, &trials);
	NumberList growth = {ARENA_NEW(arena, double, trials), trials, trials};
	for (size_t finders = 1; finders <= trials; finders++) {
		/* The hypergeometric chance that none of the chosen trials is a finder. */
		double missed = 1;
		for (size_t chosen = 0; chosen < trials && histogram[finders] > 0; chosen++) {
			missed *= fmax((double)trials - (double)finders - (double)chosen, 0) / (double)(trials - chosen);
			growth.at[chosen] += histogram[finders] * (1 - missed);
		}
	}
	free(histogram);
	return growth;
}
