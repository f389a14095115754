/* Names such as aflpp_libpng_3, which hold several things. Each function takes one name for each entry. */
#pragma once

#include "core/base/partition.h"

typedef struct Names {
	const char **at;
	Partition partition;
} Names;

typedef VEC(Names) NamesList;

Names names_of(Arena *arena, const char **names, size_t count);

static inline bool names_vary(Names names)
{
	return names.partition.groups > 1;
}

/* False unless the names have counters that number several trials of one stem. */
bool split_off_counters(Arena *arena, Names whole, Names *stems, Names *counters);
/* Without the words that repeat one of the others, or the word before. */
Names without_repeats(Arena *arena, Names names, NamesList others);
/* The same names, but in one group where only their letter case differs; as they are if that leaves one group. */
Names without_case(Arena *arena, Names names);
/* The parts that vary apart from each other; just the names if they have no such parts. */
NamesList split_words(Arena *arena, Names names);
/* Without the words that all names share. `shared` gets the one that may be the target's name, if there is one. */
Names without_shared_words(Arena *arena, Names names, const char *program, const char **shared);
