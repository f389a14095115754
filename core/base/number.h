/* Numbers as people read them. An unknown number is NAN everywhere, and is written as empty text. */
#pragma once

#include "core/base/memory.h"

#include <math.h>

static inline bool known(double value)
{
	return !isnan(value);
}

static inline double known_or(double value, double otherwise)
{
	return known(value) ? value : otherwise;
}

/* The fewest digits that read back as the same number. */
const char *number_exact(Arena *arena, double value);
/* 12,345.6 */
const char *number_fixed(Arena *arena, double value, int decimals);
/* As many decimals as a number of this size deserves, and no trailing zeros. */
const char *number_round(Arena *arena, double value);
/* The decimals that number_round would show. */
int number_decimals(double value);
/* +13.9% */
const char *number_change(Arena *arena, double percent);
/* 0.032, or <0.001; never 0.000, and never rounded across `alpha`. */
const char *number_p(Arena *arena, double p, double alpha);
/* 45s, 12m05s, 3h12m, 24h */
const char *number_duration(Arena *arena, double seconds);
/* The seconds in 24h, 1.5d, 30m, 2s or 1h30m; a bare number is seconds. Unknown for anything else. */
double duration_from_text(const char *text);
/* 950, 12k, 3.5M: for axes. */
const char *number_compact(Arena *arena, double value);
