/* Expected values are R 4.2's, or follow from the definition. */
#include "core/stats/correction.h"
#include "core/stats/fisher.h"
#include "core/stats/friedman.h"
#include "core/stats/power.h"
#include "core/stats/random.h"
#include "core/stats/sign_test.h"
#include "core/stats/signed_rank.h"
#include "core/stats/survival.h"
#include "tests/support/test.h"

#include <gsl/gsl_cdf.h>

#define SAMPLE(...) sort_values((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

TEST(quantiles_are_type_7_and_nothing_has_none)
{
	Description about = describe(SAMPLE(7, 1, NAN, 4, 2));
	assert_int_equal(about.count, 4);
	assert_close(about.median, 3);
	assert_close(about.q1, 1.75);
	assert_close(about.q3, 4.75);
	assert_close(describe(SAMPLE(NAN)).median, NAN);
}

static void assert_corrected(Correction correction, const double *p, const double *expected, size_t count)
{
	double adjusted[8];
	correct_p_values(correction, p, count, adjusted);
	for (size_t i = 0; i < count; i++)
		assert_close(adjusted[i], expected[i]);
}

TEST(corrections_equal_p_adjust)
{
	const double p[] = {0.01, 0.04, 0.03, 0.005, 0.5, NAN};
	assert_corrected(CORRECTION_HOLM, p, (double[]){0.04, 0.09, 0.09, 0.025, 0.5, NAN}, 6);
	assert_corrected(CORRECTION_BONFERRONI, p, (double[]){0.05, 0.2, 0.15, 0.025, 1, NAN}, 6);
	assert_corrected(CORRECTION_BH, p, (double[]){0.025, 0.05, 0.05, 0.025, 0.5, NAN}, 6);
	assert_corrected(CORRECTION_BY, p,
	                 (double[]){0.0570833333333, 0.114166666667, 0.114166666667, 0.0570833333333, 1, NAN}, 6);
	assert_corrected(CORRECTION_NONE, p, p, 6);
	assert_corrected(CORRECTION_HOLM, (double[]){0.0001, 0.007, 0.032, 0.41}, (double[]){0.0004, 0.021, 0.064, 0.41},
	                 4);
	assert_corrected(CORRECTION_HOLM, (double[]){0.01, 0.011, 0.012}, (double[]){0.03, 0.03, 0.03}, 3);
}

TEST(a_hurdle_tells_what_correcting_the_family_again_would)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 20000; round++) {
		Correction correction = (Correction)random_below(random, CORRECTION_NONE + 1);
		size_t count = 1 + random_below(random, 8), changed = random_below(random, count);
		double p[8], hurdles[8], adjusted[8], step = round % 2 ? 0.0025 : 0.0007;
		for (size_t i = 0; i < count; i++)
			p[i] = i != changed && !random_below(random, 8) ? NAN : step * (double)random_below(random, 24);
		correction_hurdles(correction, p, count, 0.05, hurdles);
		p[changed] = step * (double)random_below(random, 24);
		correct_p_values(correction, p, count, adjusted);
		assert_int_equal(p[changed] * hurdles[changed] < 0.05, adjusted[changed] < 0.05);
	}
	gsl_rng_free(random);
}

static double u_of(const double *values, size_t count, unsigned first)
{
	double u = 0;
	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < count; j++)
			if ((first >> i & 1) && !(first >> j & 1))
				u += values[i] > values[j] ? 1 : values[i] == values[j] ? 0.5 : 0;
	return u;
}

TEST(the_exact_u_test_equals_full_enumeration)
{
	gsl_rng *random = random_new();
	RankCache cache = {0};
	for (int round = 0; round < 300; round++) {
		size_t n1 = 1 + random_below(random, 6), n2 = 1 + random_below(random, 6),
		       levels = 1 + random_below(random, 14);
		double values[12], all = 0, as_far = 0, middle = (double)(n1 * n2) / 2;
		EACH (value, values, n1 + n2)
			*value = (double)random_below(random, levels);
		double u = u_of(values, n1 + n2, (1U << n1) - 1);
		for (unsigned first = 0; first < 1U << (n1 + n2); first++)
			if ((size_t)__builtin_popcount(first) == n1) {
				all++;
				as_far += fabs(u_of(values, n1 + n2, first) - middle) >= fabs(u - middle);
			}
		MannWhitney test = mann_whitney(&cache, sort_values(values, n1), sort_values(values + n1, n2), TEST_EXACT);
		assert_close(test.u, u);
		assert_close(test.p, as_far / all);
	}
	rank_cache_free(&cache);
	gsl_rng_free(random);
}

TEST(the_asymptotic_u_test_corrects_for_ties_and_takes_over_past_120)
{
	RankCache cache = {0};
	assert_close(mann_whitney(&cache, SAMPLE(1, 2, 2, 3, 5, 7), SAMPLE(2, 4, 5, 5, 8, 9, 9), TEST_ASYMPTOTIC).p,
	             0.0962020408864);
	assert_close(mann_whitney(&cache, SAMPLE(3, 3, 3), SAMPLE(3, 3), TEST_ASYMPTOTIC).p, 1);
	double values[121];
	for (size_t i = 0; i < COUNT_OF(values); i++)
		values[i] = (double)i;
	assert_close(mann_whitney(&cache, (Sorted){values, 60}, (Sorted){values + 60, 60}, TEST_EXACT).p,
	             2 / 9.6614908840363322e34);
	assert_false(mann_whitney(&cache, (Sorted){values, 60}, (Sorted){values + 60, 61}, TEST_EXACT).exact);
	rank_cache_free(&cache);
}

TEST(the_sign_test_is_binomial)
{
	assert_close(sign_test(3, 6), 260.0 / 512);
	assert_close(sign_test(2, 5), 58.0 / 128);
	assert_within(sign_test(12, 7), 0.3593, 1e-4);
	assert_close(sign_test(0, 0), 1);
}

TEST(the_signed_rank_test_equals_wilcox_test_and_the_interval_is_the_sign_tests)
{
	Sorted differences = SAMPLE(1.5, -0.4, 2.2, 3.1, 0.7, -1.1, 4.3, 2.9, 1.9, 0.2);
	assert_close(signed_rank_p(differences), 0.02734375);
	/* Of 10, at most 1 on one side has a chance of 22/1024, and at most 2 of 112/1024. */
	assert_close(sign_interval(differences, 0.05).low, -0.4);
	assert_close(sign_interval(differences, 0.05).high, 3.1);
	assert_close(sign_interval(SAMPLE(1, 2, 3, 4, 5), 0.05).low, NAN);
	/* Ranks 1.5, 1.5 and 3: of the 8 ways to sign them, 6 are as far from the middle. */
	assert_close(signed_rank_p(SAMPLE(0, -1, 1, 2)), 0.75);
}

TEST(friedman_and_nemenyi_equal_r)
{
	double ranks[3];
	/* R's chi-square is 49/9 on these five blocks. Three times the blocks triple it, and are too many to enumerate. */
	static const double blocks[] = {5, 3, 1, 4, 4, 2, 9, 7, 8, 6, 2, 2, 7, 8, 3};
	double thrice[3 * COUNT_OF(blocks)];
	for (size_t i = 0; i < COUNT_OF(thrice); i++)
		thrice[i] = blocks[i % COUNT_OF(blocks)];
	assert_close(friedman_p(thrice, 15, 3, ranks), exp(-49.0 / 6));
	assert_close(ranks[0], 1.3);
	assert_within(nemenyi_difference(18, 4, 0.05), 1.10553525443, 1e-6);
	assert_within(nemenyi_difference(20, 12, 0.1), 3.4543828542, 1e-6);
}

TEST(fisher_kaplan_meier_and_the_log_rank_test_equal_r)
{
	assert_close(fisher_p(8, 10, 3, 12), 0.0299731228524);
	Lifetime first[] = {{2, 1}, {3, 1}, {3, 1}, {5, 0}, {8, 1}, {8, 1}, {10, 0}},
	         second[] = {{1, 1}, {4, 0}, {6, 1}, {8, 1}, {10, 0}, {10, 0}, {10, 0}};
	Series survival = kaplan_meier(&scratch, (LifetimeList){first, 7});
	assert_close(survival_median(survival), 8);
	assert_close(series_area(survival, 10), 6.09523809524);
	assert_close(logrank_p((LifetimeList){first, 7}, (LifetimeList){second, 7}), 0.315169505885);
}

/* For normal data the U test is a little weaker than the t test, which has a power of 0.87 here and needs 17. */
TEST(power_is_near_that_of_the_t_test_on_normal_data)
{
	double spread[100];
	for (size_t i = 0; i < COUNT_OF(spread); i++)
		spread[i] = gsl_cdf_ugaussian_Pinv(((double)i + 0.5) / 100);
	RankCache cache = {0};
	Power power = power_estimate(&cache, (PowerQuestion){{spread, 100}, 20, 20, false, 0.05, 1, 1e-6});
	rank_cache_free(&cache);
	assert_within(power.power, 0.85, 0.04);
	assert_within(power.trials_needed, 18, 0.1);
	assert_within(power.detectable, 0.94, 0.05);
}

/* Past 400 pairs. All 500 have the rank 250.5, so the variance of the sum is 500 × 250.5² / 4. */
TEST(the_signed_rank_tests_normal_form_allows_for_ties)
{
	double differences[500];
	for (size_t i = 0; i < COUNT_OF(differences); i++)
		differences[i] = i < 230 ? -1 : 1;
	double z = (20 * 250.5 - 0.5) / (250.5 * sqrt(500) / 2);
	assert_close(signed_rank_p((Sorted){differences, COUNT_OF(differences)}), erfc(z / sqrt(2)));
}
