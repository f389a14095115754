/* The one random generator. Each use starts from the same seed, so equal input gives equal output. */
#pragma once

#include "core/base/memory.h"

#include <gsl/gsl_rng.h>

static inline gsl_rng *random_new(void)
{
	gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
	gsl_rng_set(random, 20240229);
	return random;
}

/* The generator gives 32 bits, so the bias of scaling them is below count / 2^32. */
static inline size_t random_below(gsl_rng *random, size_t count)
{
	return (size_t)((uint64_t)gsl_rng_get(random) * count >> 32);
}
