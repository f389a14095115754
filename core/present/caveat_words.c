#include "core/present/caveat_words.h"

#include "core/analysis/verdict.h"

NameList caveat_names(Arena *arena, unsigned caveats)
{
	NameList names = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		if (caveats & BIT(caveat))
			VEC_PUSH(arena, names, caveat_specs[caveat].name);
	return names;
}

NameList caveat_meanings(Arena *arena, unsigned caveats)
{
	NameList lines = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		if (caveats & BIT(caveat))
			VEC_PUSH(arena, lines,
			         arena_printf(arena, "%s: %s.", caveat_specs[caveat].name, caveat_specs[caveat].meaning));
	return lines;
}
