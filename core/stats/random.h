/* The one random generator. Each use starts from the same seed, so equal input gives equal output. */
#pragma once

#include "core/base/memory.h"

#include <gsl/gsl_rng.h>

enum { RANDOM_SEED = 20240229 };

static inline gsl_rng *random_new(void)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
	gsl_rng_set(random, RANDOM_SEED);
	return random;
}

/* The generator gives 32 bits, so the bias of scaling them is below count / 2^32. */
static inline size_t random_below(gsl_rng *random, size_t count)
{
	return (size_t)((uint64_t)gsl_rng_get(random) * count >> 32);
}

/* The numbers of random_new(), for loops so tight that GSL's call for each would take most of their time. */
typedef struct InlineRandom {
	uint32_t a, b, c;
} InlineRandom;

/* L'Ecuyer's combination of three Tausworthe generators. */
static inline size_t inline_random_below(InlineRandom *random, size_t count)
{
	random->a = (random->a & ~1U) << 12 ^ (random->a << 13 ^ random->a) >> 19;
	random->b = (random->b & ~7U) << 4 ^ (random->b << 2 ^ random->b) >> 25;
	random->c = (random->c & ~15U) << 17 ^ (random->c << 3 ^ random->c) >> 11;
	return (size_t)((uint64_t)(random->a ^ random->b ^ random->c) * count >> 32);
}

static inline InlineRandom inline_random_new(void)
{
	const uint32_t factor = 69069, first = factor * RANDOM_SEED;
	InlineRandom random = {first, factor * first, factor * factor * first};
	for (int warming = 0; warming < 6; warming++)
		inline_random_below(&random, 1);
	return random;
}
