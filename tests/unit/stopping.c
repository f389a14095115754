/* The rules for stopping, played through the code that the runner uses. */
#include "core/stats/random.h"
#include "core/stats/sequential.h"
#include "tests/support/staged_run.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

enum { TARGETS = 3, CONFIGS = 3, TRIALS = 20, BATCH = 2 };

typedef struct StopRates {
	double share, any_verdict;
	double better, beaten; /* of the config c1 */
} StopRates;

/* c1 gains that many deviations. */
static StopRates stop_rates(StopRule rule, double gain, int runs)
{
	gsl_rng *random = random_new();
	RankCache cache = {0};
	StopRates rates = {0};
	double values[TARGETS * CONFIGS * TRIALS];
	for (int run = 0; run < runs; run++) {
		for (size_t i = 0; i < COUNT_OF(values); i++)
			values[i] = round(5000 + 100 * (gsl_ran_ugaussian(random) + (i / TRIALS % CONFIGS == 1 ? gain : 0)));
		StagedResult result = staged_run(&(Staging){CONFIGS, TARGETS, TRIALS, BATCH, rule, values}, &cache);
		rates.share += result.share / runs;
		rates.any_verdict +=
		    (verdict_has_side(result.overall[1]) || verdict_has_side(result.overall[2])) / (double)runs;
		rates.better += (result.overall[1] == VERDICT_BETTER) / (double)runs;
		rates.beaten += result.is_beaten[1] / (double)runs;
	}
	rank_cache_free(&cache);
	gsl_rng_free(random);
	return rates;
}

/* With two standard errors of the simulation. */
static double most_false(int runs)
{
	return 0.05 + 2 * sqrt(0.05 * 0.95 / runs);
}

TEST(stopping_overall_holds_its_error_rate_and_saves_trials)
{
	StopRates none = stop_rates(STOP_OVERALL, 0, 400), some = stop_rates(STOP_OVERALL, 1, 60);
	print_message("false %.3f, share %.2f; found %.2f, share %.2f\n", none.any_verdict, none.share, some.better,
	              some.share);
	REQUIRE(none.any_verdict <= most_false(400) && none.share < 0.7, "%.3f false at %.2f", none.any_verdict,
	        none.share);
	REQUIRE(some.better > 0.9 && some.share < 0.7, "%.3f found at %.2f", some.better, some.share);
}

/* The true best is most at risk where the others are as good. */
TEST(stopping_at_the_best_seldom_drops_it)
{
	StopRates level = stop_rates(STOP_BEST, 0, 300), ahead = stop_rates(STOP_BEST, 1, 60);
	print_message("dropped %.3f among equals; %.3f at a share of %.2f when ahead\n", level.beaten, ahead.beaten,
	              ahead.share);
	REQUIRE(level.beaten <= most_false(300), "%.3f", level.beaten);
	REQUIRE(ahead.beaten == 0 && ahead.share < 0.5, "%.3f at %.2f", ahead.beaten, ahead.share);
}

/* The constants that are usually tabulated for his boundary. */
TEST(the_level_of_one_look_is_pococks)
{
	RankCache cache = {0};
	assert_within(pocock_level(&cache, 0.05, 1), 0.05, 1e-9);
	assert_within(pocock_level(&cache, 0.05, 2), 0.0294, 5e-3);
	assert_within(pocock_level(&cache, 0.05, 5), 0.0158, 5e-3);
	assert_within(pocock_level(&cache, 0.05, 10), 0.0106, 5e-3);
	rank_cache_free(&cache);
}
