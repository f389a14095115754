#include "core/base/partition.h"

#include "core/base/map.h"

Partition partition_whole(Arena *arena, size_t items)
{
	return (Partition){ARENA_NEW(arena, uint32_t, items), items, items > 0};
}

Partition partition_by_name(Arena *arena, const char *const *names, size_t items)
{
	uint32_t *group = ARENA_NEW(arena, uint32_t, items);
	Map first = {0};
	for (size_t i = 0; i < items; i++) {
		if (i && text_equal(names[i], names[i - 1])) {
			group[i] = group[i - 1];
			continue;
		}
		MapEntry *entry = map_entry(&first, names[i] ? span_of(names[i]) : (Span){"", 1});
		group[i] = entry->value ? *(const uint32_t *)entry->value : (uint32_t)first.count - 1;
		entry->value = &group[i];
	}
	size_t groups = first.count;
	map_free(&first);
	return (Partition){group, items, groups};
}

Partition partition_refine(Arena *arena, Partition a, Partition b)
{
	if (a.groups < 2 || b.groups < 2)
		return a.groups < 2 ? b : a;
	size_t slots = 2, groups = 0;
	while (slots < 2 * MIN(a.items, a.groups * b.groups))
		slots *= 2;
	uint32_t *group = ARENA_NEW(arena, uint32_t, a.items), *first = NEW(uint32_t, slots); /* an item, from 1 */
	for (size_t i = 0; i < a.items; i++) {
		size_t slot = (((uint64_t)a.group[i] << 32 | b.group[i]) * 0x9e3779b97f4a7c15U >> 32) & (slots - 1);
		while (first[slot] && (a.group[first[slot] - 1] != a.group[i] || b.group[first[slot] - 1] != b.group[i]))
			slot = (slot + 1) & (slots - 1);
		group[i] = first[slot] ? group[first[slot] - 1] : (uint32_t)groups++;
		first[slot] = (uint32_t)i + 1;
	}
	free(first);
	return (Partition){group, a.items, groups};
}

bool partition_determines(Partition fine, Partition coarse)
{
	if (fine.groups < coarse.groups)
		return false;
	uint32_t *within = NEW(uint32_t, fine.groups); /* a group of `coarse`, from 1 */
	bool determines = true;
	for (size_t i = 0; i < fine.items && determines; i++) {
		uint32_t *seen = &within[fine.group[i]];
		determines = !*seen || *seen == coarse.group[i] + 1;
		*seen = coarse.group[i] + 1;
	}
	free(within);
	return determines;
}

bool partitions_equal(Partition a, Partition b)
{
	return a.groups == b.groups && !memcmp(a.group, b.group, a.items * sizeof *a.group);
}

size_t *partition_sizes(Arena *arena, Partition partition)
{
	size_t *sizes = ARENA_NEW(arena, size_t, partition.groups);
	for (size_t i = 0; i < partition.items; i++)
		sizes[partition.group[i]]++;
	return sizes;
}
