/* Items divided into groups. Groups are numbered in the order of their first items, so equal divisions are equal. */
#pragma once

#include "core/base/text.h"

typedef struct Partition {
	const uint32_t *group; /* of each item */
	size_t items, groups;
} Partition;

/* All items in one group. */
Partition partition_whole(Arena *arena, size_t items);
/* By equal names; NULL is a name like any other. */
Partition partition_by_name(Arena *arena, const char *const *names, size_t items);
/* Items are together where they are in both. */
Partition partition_refine(Arena *arena, Partition a, Partition b);
/* Whether each group of `fine` lies within one of `coarse`. */
bool partition_determines(Partition fine, Partition coarse);
bool partitions_equal(Partition a, Partition b);
/* The number of items in each group. */
size_t *partition_sizes(Arena *arena, Partition partition);
