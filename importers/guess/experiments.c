#include "importers/guess/experiments.h"

enum { MOST_EXPERIMENTS = 64, SHORTEST_PATTERN = 2 };

/* A bit for each experiment. */
typedef uint64_t ExperimentSet;

typedef struct Experiments {
	const char *name[MOST_EXPERIMENTS];
	ExperimentSet meets[MOST_EXPERIMENTS]; /* the others that share a config and target with it */
	size_t count;
} Experiments;

/* The names that begin and end like `name`. */
typedef struct ExperimentFamily {
	const char *name;
	size_t front, back;
	ExperimentSet members, meets;
} ExperimentFamily;

static ExperimentSet bit_of(size_t experiment)
{
	return (ExperimentSet)1 << experiment;
}

static Experiments experiments_of(Arena *arena, Names names, Partition cells)
{
	Experiments experiments = {.count = names.partition.groups};
	EACH (name, experiments.name, MOST_EXPERIMENTS)
		*name = "";
	ExperimentSet *in_cell = ARENA_NEW(arena, ExperimentSet, cells.groups);
	for (size_t i = 0; i < cells.items; i++)
		in_cell[cells.group[i]] |= bit_of(names.partition.group[i]);
	for (size_t i = 0; i < cells.items; i++) {
		size_t own = names.partition.group[i];
		experiments.name[own] = names.at[i];
		experiments.meets[own] |= in_cell[cells.group[i]] & ~bit_of(own);
	}
	return experiments;
}

static ExperimentFamily family_of(const Experiments *experiments, const char *a, const char *b)
{
	ExperimentFamily family = {a};
	size_t length = strlen(a), other_length = strlen(b);
	while (a[family.front] && a[family.front] == b[family.front])
		family.front++;
	while (family.front + family.back < MIN(length, other_length) &&
	       a[length - family.back - 1] == b[other_length - family.back - 1])
		family.back++;
	/* No character is cut in two. */
	while (family.front && (a[family.front] & 0xc0) == 0x80)
		family.front--;
	while ((a[length - family.back] & 0xc0) == 0x80)
		family.back--;
	for (size_t i = 0; i < experiments->count; i++)
		if (!strncmp(experiments->name[i], a, family.front) &&
		    text_ends(experiments->name[i] + family.front, a + length - family.back)) {
			family.members |= bit_of(i);
			family.meets |= experiments->meets[i];
		}
	return family;
}

/* Of the families whose members are all open and never meet each other. It has no members if there is none. */
static ExperimentFamily largest_family(const Experiments *experiments, ExperimentSet open)
{
	ExperimentFamily largest = {""};
	for (size_t a = 0; a < experiments->count; a++)
		for (size_t b = 0; b < a; b++) {
			if (!(open & bit_of(a)) || !(open & bit_of(b)))
				continue;
			ExperimentFamily family = family_of(experiments, experiments->name[a], experiments->name[b]);
			if (family.front + family.back >= SHORTEST_PATTERN && !(family.members & (family.meets | ~open)) &&
			    __builtin_popcountll(family.members) > __builtin_popcountll(largest.members))
				largest = family;
		}
	return largest;
}

const char **experiment_families(Arena *arena, Names names, Partition cells)
{
	if (names.partition.groups > MOST_EXPERIMENTS)
		return names.at;
	Experiments experiments = experiments_of(arena, names, cells);
	const char *label[MOST_EXPERIMENTS] = {0};
	for (size_t i = 0; i < experiments.count; i++)
		label[i] = experiments.meets[i] ? experiments.name[i] : "";
	ExperimentSet open = UINT64_MAX;
	for (ExperimentFamily family = largest_family(&experiments, open); family.members;
	     family = largest_family(&experiments, open)) {
		const char *pattern = arena_printf(arena, "%.*s*%s", (int)family.front, family.name,
		                                   family.name + strlen(family.name) - family.back);
		for (size_t i = 0; i < experiments.count; i++)
			if (family.members & bit_of(i))
				label[i] = family.meets ? pattern : "";
		open &= ~family.members;
	}
	const char **labels = ARENA_NEW(arena, const char *, cells.items);
	for (size_t i = 0; i < cells.items; i++)
		labels[i] = label[names.partition.group[i]];
	return labels;
}
