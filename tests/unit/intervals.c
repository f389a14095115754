/* Do the intervals cover what they should? */
#include "core/stats/bootstrap.h"
#include "core/stats/mann_whitney.h"
#include "core/stats/random.h"
#include "core/stats/sign_test.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

static Sorted draw(gsl_rng *random, double *values, size_t count, double mean, bool counts)
{
	EACH (value, values, count)
		*value = counts ? gsl_ran_poisson(random, mean) : mean + gsl_ran_gaussian(random, 1);
	return sort_values(values, count);
}

static double true_a12(double higher, double lower, bool counts)
{
	double share = 0;
	for (unsigned i = 0; i < 60; i++)
		for (unsigned j = 0; j <= i; j++)
			share += gsl_ran_poisson_pdf(i, higher) * gsl_ran_poisson_pdf(j, lower) * (i == j ? 0.5 : 1);
	return counts ? share : (1 + erf((higher - lower) / 2)) / 2;
}

static bool covers(Interval interval, double value)
{
	return interval.low <= value && value <= interval.high;
}

TEST(intervals_cover_at_about_their_stated_rate_for_tied_counts_too)
{
	enum { ROUNDS = 1000, BOOTSTRAP_ROUNDS = 150, TRIALS = 12 };
	RankCache cache = {0};
	gsl_rng *random = random_new();
	for (int counts = 0; counts < 2; counts++) {
		double a12 = 0, shift = 0, ratio = 0, truth = true_a12(6, 5, counts);
		for (int round = 0; round < ROUNDS; round++) {
			double values[3][TRIALS];
			Sorted ours = draw(random, values[0], TRIALS, 6, counts),
			       theirs = draw(random, values[1], TRIALS, 5, counts);
			a12 += covers(a12_interval(mann_whitney(NULL, ours, theirs, TEST_ASYMPTOTIC), TRIALS, TRIALS, 0.05), truth);
			ratio += round < BOOTSTRAP_ROUNDS && covers(bootstrap_ratio(&cache, ours, theirs, counts, 0.05), 1.2);
			EACH (difference, values[2], TRIALS)
				*difference = 1 + *draw(random, values[0], 1, 5, counts).at - *draw(random, values[1], 1, 5, counts).at;
			shift += covers(sign_interval(sort_values(values[2], TRIALS), 0.05), 1);
		}
		assert_within(a12 / ROUNDS, 0.955, 0.03);
		assert_within(shift / ROUNDS, 0.975, 0.03);
		assert_within(ratio / BOOTSTRAP_ROUNDS, 0.95, 0.05);
	}
	rank_cache_free(&cache);
	gsl_rng_free(random);
}
