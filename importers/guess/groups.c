#include "importers/guess/groups.h"

#include "core/stats/describe.h"
#include "importers/guess/evidence.h"

typedef struct Grouping {
	Partition partition;
	Pairs pairs[CLUE_COUNT];
	double variance;
	bool has_pairs[CLUE_COUNT], has_variance;
} Grouping;

/* The smallest size from which steps of under a tenth lead to this one. */
static double scale_of(Sorted sizes, double size)
{
	size_t place = 0;
	while (place + 1 < sizes.count && sizes.at[place] < size)
		place++;
	while (place && sizes.at[place] < 1.1 * sizes.at[place - 1])
		place--;
	return sizes.at[place];
}

/* Such a map is as large as the fuzzer makes it, whatever the program. */
static bool is_hashed_size(double size)
{
	return size >= 65536 && frexp(size, &(int){0}) == 0.5;
}

static const char *clue_text(Arena *arena, const Evidence *evidence, Clue clue, Sorted sizes)
{
	uint64_t hash = clue == CLUE_CONTENT ? evidence->content : evidence->bugs;
	switch (clue) {
	case CLUE_PROGRAM:
		return evidence_program(evidence);
	case CLUE_PROGRAM_FAMILY:
		return evidence_family(arena, evidence);
	case CLUE_MAP_SIZE:
	case CLUE_MAP_SCALE:
		return known(evidence->map_size) && !is_hashed_size(evidence->map_size)
		           ? number_exact(arena,
		                          clue == CLUE_MAP_SIZE ? evidence->map_size : scale_of(sizes, evidence->map_size))
		           : NULL;
	case CLUE_OPTIONS:
		return evidence->options;
	default:
		return hash ? arena_printf(arena, "%jx", (uintmax_t)hash) : NULL;
	}
}

static Sorted distinct_map_sizes(Arena *arena, NamedSeriesList entries)
{
	NumberList sizes = {0};
	VEC_EACH (entry, entries)
		if (known((*entry)->evidence.map_size) && (!sizes.count || VEC_LAST(sizes) != (*entry)->evidence.map_size))
			VEC_PUSH(arena, sizes, (*entry)->evidence.map_size);
	return sort_values(sizes.at, sizes.count);
}

Groups groups_new(const NameTable *table)
{
	Groups groups = {table};
	NamedSeriesList entries = table->entries;
	Sorted sizes = distinct_map_sizes(&groups.arena, entries);
	const char **texts = NEW(const char *, entries.count);
	for (Clue clue = 0; clue < CLUE_COUNT; clue++) {
		for (size_t i = 0; i < entries.count; i++) {
			texts[i] = clue_text(&groups.arena, &entries.at[i]->evidence, clue, sizes);
			if (texts[i] && !groups.has_clue[clue])
				groups.has_clue[clue] = ARENA_NEW(&groups.arena, bool, entries.count);
			if (texts[i])
				groups.has_clue[clue][i] = true;
		}
		groups.clue[clue] = partition_by_name(&groups.arena, texts, groups.has_clue[clue] ? entries.count : 0);
	}
	free(texts);
	groups.log_value = ARENA_NEW(&groups.arena, double, entries.count);
	for (size_t i = 0; i < entries.count; i++)
		groups.log_value[i] = entries.at[i]->evidence.final > 0 ? log(entries.at[i]->evidence.final) : NAN;
	return groups;
}

void groups_free(Groups *groups)
{
	map_free(&groups->by_set);
	arena_free(&groups->arena);
}

static Grouping *grouping_of(Groups *groups, DimensionSet set)
{
	Span key = {(const char *)&set, sizeof set};
	Grouping *grouping = map_find(&groups->by_set, key);
	if (grouping)
		return grouping;
	const Dimension *first = next_dimension(groups->table, set, 0);
	grouping = ARENA_NEW(&groups->arena, Grouping, 1);
	grouping->partition =
	    first ? partition_refine(&groups->arena, groups_partition(groups, set & (set - 1)), first->names.partition)
	          : partition_whole(&groups->arena, groups->table->entries.count);
	map_entry(&groups->by_set, key)->value = grouping;
	return grouping;
}

Partition groups_partition(Groups *groups, DimensionSet set)
{
	return grouping_of(groups, set)->partition;
}

static double pairs_within(Partition partition, const bool *counts)
{
	uint32_t *seen = NEW(uint32_t, partition.groups);
	double pairs = 0;
	for (size_t i = 0; i < partition.items; i++)
		if (counts[i])
			pairs += seen[partition.group[i]]++;
	free(seen);
	return pairs;
}

Pairs groups_pairs(Groups *groups, DimensionSet set, Clue clue)
{
	Grouping *grouping = grouping_of(groups, set);
	const bool *has = groups->has_clue[clue];
	if (has && !grouping->has_pairs[clue]) {
		Arena scratch = {0};
		grouping->pairs[clue] =
		    (Pairs){pairs_within(grouping->partition, has),
		            pairs_within(partition_refine(&scratch, grouping->partition, groups->clue[clue]), has)};
		grouping->has_pairs[clue] = true;
		arena_free(&scratch);
	}
	return grouping->pairs[clue];
}

double groups_discord(Groups *groups, DimensionSet set, Clue clue)
{
	Pairs pairs = groups_pairs(groups, set, clue);
	return pairs.all > 0 ? 1 - pairs.agreeing / pairs.all : 0;
}

double groups_variance(Groups *groups, DimensionSet set)
{
	Grouping *grouping = grouping_of(groups, set);
	if (grouping->has_variance)
		return grouping->variance;
	Partition partition = grouping->partition;
	double *means = NEW(double, 2 * partition.groups), *counts = means + partition.groups, squares = 0, freedom = 0;
	for (size_t i = 0; i < partition.items; i++) {
		double value = groups->log_value[i], *mean = &means[partition.group[i]], before = value - *mean;
		if (!known(value))
			continue;
		freedom += counts[partition.group[i]] > 0;
		*mean += before / ++counts[partition.group[i]];
		squares += before * (value - *mean);
	}
	free(means);
	grouping->has_variance = true;
	return grouping->variance = freedom > 0 ? squares / freedom : NAN;
}
