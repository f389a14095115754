#include "core/base/suggest.h"

enum { LONGEST_NAME = 64, MOST_SHOWN = 30 };

/* The fewest letters to add, drop, change or swap, whatever their case. */
static size_t edit_distance(const char *a, const char *b)
{
	size_t rows = strlen(a), columns = strlen(b), cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
	if (rows > LONGEST_NAME || columns > LONGEST_NAME)
		return SIZE_MAX;
	for (size_t i = 0; i <= rows; i++)
		for (size_t j = 0; j <= columns; j++) {
			cost[i][j] = MAX(i, j);
			if (!i || !j)
				continue;
			cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
			                 cost[i - 1][j - 1] + (to_lower(a[i - 1]) != to_lower(b[j - 1])));
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
		}
	return cost[rows][columns];
}

const char *names_nearest(NameList names, const char *typed)
{
	const char *nearest = NULL;
	size_t most = (strlen(typed) + 1) / 3, least = most + 1;
	VEC_EACH (name, names) {
		size_t distance = edit_distance(typed, *name);
		if (most && text_starts(*name, typed))
			distance = MIN(distance, most);
		if (distance < least) {
			least = distance;
			nearest = *name;
		}
	}
	return nearest;
}

const char *names_suggest(Arena *arena, NameList names, const char *typed)
{
	const char *nearest = names_nearest(names, typed),
	           *choices = names.count ? names_in_words(arena, names, MOST_SHOWN) : "none";
	return nearest && names.count > 1 ? arena_printf(arena, "did you mean %s? Else choose from %s", nearest, choices)
	                                  : arena_printf(arena, "choose from %s", choices);
}
