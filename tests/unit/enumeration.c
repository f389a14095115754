/* The exact tests against plain enumeration of their definitions. */
#include "core/stats/friedman.h"
#include "core/stats/gehan.h"
#include "core/stats/random.h"
#include "tests/support/test.h"

enum { TRIALS = 9, FIRST = 4, BLOCKS = 5 };

static int surely_sooner(Lifetime a, Lifetime b)
{
	return a.happened && (a.time < b.time || (a.time == b.time && !b.happened));
}

static int lead_of(const Lifetime *all, unsigned chosen)
{
	int lead = 0;
	for (int i = 0; i < TRIALS; i++)
		for (int j = 0; j < TRIALS; j++)
			if (chosen >> i & 1 && !(chosen >> j & 1))
				lead += surely_sooner(all[i], all[j]) - surely_sooner(all[j], all[i]);
	return lead;
}

TEST(gehans_test_is_the_share_of_all_reassignments)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 50; round++) {
		Lifetime all[TRIALS];
		for (int i = 0; i < TRIALS; i++) {
			all[i].time = (double)random_below(random, 6);
			all[i].happened = random_below(random, 3) > 0;
		}
		int lead = lead_of(all, (1U << FIRST) - 1), extreme = 0;
		for (unsigned chosen = 0; chosen < 1U << TRIALS; chosen++)
			extreme += __builtin_popcount(chosen) == FIRST && abs(lead_of(all, chosen)) >= abs(lead);
		MannWhitney test = gehan((LifetimeList){all, FIRST}, (LifetimeList){all + FIRST, TRIALS - FIRST}, TEST_EXACT);
		assert_close(test.p, extreme / 126.0);
		assert_close(test.a12, 0.5 + lead / 40.0);
	}
	gsl_rng_free(random);
}

/* R: wilcox.test(1:5, 6:10, exact = FALSE) */
TEST(gehans_normal_form_without_censoring_is_that_of_the_u_test)
{
	Lifetime all[10];
	for (int i = 0; i < 10; i++)
		all[i] = (Lifetime){i + 1, true};
	assert_within(gehan((LifetimeList){all, 5}, (LifetimeList){all + 5, 5}, TEST_ASYMPTOTIC).p, 0.01219, 1e-3);
}

/* Each digit of `choice`, in base 6, picks the order of one block. */
static double spread_of_rank_sums(const double *values, int choice)
{
	static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
	double sums[3] = {0};
	for (int block = 0; block < BLOCKS; block++, values += 3, choice /= 6)
		for (int i = 0; i < 3; i++)
			for (int j = 0; j < 3; j++)
				sums[orders[choice % 6][i]] += ORDER(values[i], values[j]);
	return sums[0] * sums[0] + sums[1] * sums[1] + sums[2] * sums[2];
}

TEST(friedmans_p_is_the_share_of_all_orders_within_blocks)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 20; round++) {
		double values[3 * BLOCKS], ranks[3];
		for (int i = 0; i < 3 * BLOCKS; i++)
			values[i] = (double)random_below(random, 4) + (i % 3 == 0);
		int extreme = 0;
		for (int choice = 0; choice < 7776; choice++)
			extreme += spread_of_rank_sums(values, choice) >= spread_of_rank_sums(values, 0);
		assert_close(friedman_p(values, BLOCKS, 3, ranks), extreme / 7776.0);
	}
	gsl_rng_free(random);
}

TEST(friedmans_p_is_by_chi_square_past_ten_blocks)
{
	double values[3 * 11], ranks[3];
	for (int i = 0; i < 3 * 11; i++)
		values[i] = i % 3;
	/* One order on 11 blocks gives a chi-square of 22 on 2 degrees of freedom. */
	assert_close(friedman_p(values, 11, 3, ranks), exp(-11));
	assert_close(friedman_p(values, 10, 3, ranks), pow(6, -9));
}
