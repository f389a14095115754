/* What the entries have in common within the groups that some dimensions make. Each figure is worked out once. */
#pragma once

#include "core/base/map.h"
#include "importers/guess/dimensions.h"

typedef enum Clue {
	CLUE_PROGRAM,
	CLUE_PROGRAM_FAMILY, /* its first word: png and png.laf are two builds of one program */
	CLUE_MAP_SIZE,
	CLUE_MAP_SCALE, /* the same to within a tenth */
	CLUE_OPTIONS,
	CLUE_CONTENT,
	CLUE_BUGS,
	CLUE_COUNT
} Clue;

/* Of the pairs of entries that are in one group and both have the clue. */
typedef struct Pairs {
	double all, agreeing;
} Pairs;

typedef struct Groups {
	const NameTable *table;
	Arena arena;
	Map by_set;
	Partition clue[CLUE_COUNT];
	bool *has_clue[CLUE_COUNT]; /* for each entry; NULL where none has it */
	double *log_value;
} Groups;

Groups groups_new(const NameTable *table);
void groups_free(Groups *groups);
Partition groups_partition(Groups *groups, DimensionSet set);
Pairs groups_pairs(Groups *groups, DimensionSet set, Clue clue);
/* The share of those pairs that disagree; 0 without any. */
double groups_discord(Groups *groups, DimensionSet set, Clue clue);
/* The pooled variance of the logarithm of the final values; unknown where no group has two. */
double groups_variance(Groups *groups, DimensionSet set);

static inline size_t groups_count(Groups *groups, DimensionSet set)
{
	return groups_partition(groups, set).groups;
}
