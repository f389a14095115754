#include "importers/guess/align.h"

#include "core/base/map.h"
#include "importers/guess/names.h"
#include "importers/guess/weights.h"

enum { MOST_LEVELS = 96 };

/* What the paths that are lined up so far have at one level. */
typedef struct AlignedLevel {
	const char **names;
	Map seen;
	size_t filled, numbered;
} AlignedLevel;

typedef VEC(AlignedLevel) Alignment;

static bool is_numbered(const char *name)
{
	return *name && is_digit(name[strlen(name) - 1]);
}

static void fill(AlignedLevel *slot, size_t entry, const char *name)
{
	slot->names[entry] = name;
	map_add(&slot->seen, name);
	slot->filled++;
	slot->numbered += is_numbered(name);
}

static void insert_slot(Arena *arena, Alignment *alignment, size_t place, size_t entries)
{
	AlignedLevel slot = {ARENA_NEW(arena, const char *, entries)};
	VEC_PUSH(arena, *alignment, slot);
	memmove(alignment->at + place + 1, alignment->at + place, (alignment->count - 1 - place) * sizeof slot);
	alignment->at[place] = slot;
}

/* A shared name outweighs all else, and a level with one name takes no other if it can help it. Without one, numbers go
 * with numbers, last parts with the last level, and names with the fuller one. */
static double fit(const AlignedLevel *slot, const char *name, size_t most_filled, bool both_last)
{
	bool numbers = 2 * slot->numbered > slot->filled;
	double likeness = numbers ? weights.both_numbered : weights.both_words;
	if (map_get(&slot->seen, name))
		likeness = weights.same_name;
	else if (slot->seen.count == 1 && slot->filled > 2)
		likeness = 0;
	else if (numbers != is_numbered(name))
		likeness = weights.unlike_names;
	return likeness + weights.both_last * both_last + weights.fuller_level * (double)slot->filled / (double)most_filled;
}

/* Needleman and Wunsch's alignment. A part that fits no level gets a new one. */
static void align_path(Arena *arena, Alignment *alignment, NamedSeriesList entries, size_t entry)
{
	NameList path = entries.at[entry]->path;
	size_t width = alignment->count + 1, most_filled = 1;
	VEC_EACH (slot, *alignment)
		most_filled = MAX(most_filled, slot->filled);
	size_t last = alignment->count;
	while (last-- > 0 && 2 * alignment->at[last].filled <= most_filled)
		continue;
	double *best = NEW(double, (path.count + 1) * width); /* for what remains from a part and a level on */
	for (size_t part = path.count; part-- > 0;)
		for (size_t level = alignment->count; level-- > 0;) {
			double *here = &best[part * width + level];
			*here =
			    fmax(fit(&alignment->at[level], path.at[part], most_filled, part + 1 == path.count && level == last) +
			             here[width + 1],
			         fmax(here[1], here[width]));
		}
	for (size_t part = 0, level = 0, added = 0; part < path.count;) {
		const double *here = &best[part * width + level];
		bool left = level + 1 < width;
		if (left && *here <= fit(&alignment->at[level + added], path.at[part], most_filled,
		                         part + 1 == path.count && level == last) +
		                         here[width + 1] + 1e-9) {
			fill(&alignment->at[level++ + added], entry, path.at[part++]);
		} else if (left && *here <= here[1] + 1e-9) {
			level++;
		} else if (alignment->count < MOST_LEVELS) {
			insert_slot(arena, alignment, level + added, entries.count);
			fill(&alignment->at[level + added++], entry, path.at[part++]);
		} else {
			part++;
		}
	}
	free(best);
}

static size_t commonest_depth(NamedSeriesList entries)
{
	size_t counts[MOST_LEVELS + 1] = {0}, commonest = 0;
	VEC_EACH (entry, entries)
		counts[MIN((*entry)->path.count, MOST_LEVELS)]++;
	for (size_t depth = 1; depth <= MOST_LEVELS; depth++)
		commonest = counts[depth] >= counts[commonest] ? depth : commonest;
	return commonest;
}

static PathLevel finish_level(AlignedLevel *slot, NamedSeriesList entries, size_t *parts_seen)
{
	size_t outer = 0, files = 0;
	for (size_t i = 0; i < entries.count; i++) {
		const NamedSeries *entry = entries.at[i];
		outer += slot->names[i] && parts_seen[i] < entry->outer;
		files += slot->names[i] && ++parts_seen[i] == entry->path.count && entry->ends_in_file;
		slot->names[i] = slot->names[i] ? slot->names[i] : "";
	}
	map_free(&slot->seen);
	return (PathLevel){slot->names, outer == slot->filled, 2 * files > slot->filled};
}

PathLevelList align_paths(Arena *arena, NamedSeriesList entries)
{
	Alignment alignment = {0};
	size_t depth = commonest_depth(entries);
	for (size_t level = 0; level < depth; level++) {
		insert_slot(arena, &alignment, level, entries.count);
		for (size_t i = 0; i < entries.count; i++)
			if (entries.at[i]->path.count == depth)
				fill(&alignment.at[level], i, entries.at[i]->path.at[level]);
	}
	for (size_t i = 0; i < entries.count; i++)
		if (entries.at[i]->path.count != depth)
			align_path(arena, &alignment, entries, i);
	PathLevelList levels = {0};
	size_t *parts_seen = NEW(size_t, entries.count);
	VEC_EACH (slot, alignment)
		VEC_PUSH(arena, levels, finish_level(slot, entries, parts_seen));
	free(parts_seen);
	return levels;
}
