/* How often two factors are said to interact, when their gains multiply and when they do not. */
#include "core/claims/effects.h"
#include "core/stats/random.h"
#include "tests/support/staged_run.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

enum { TARGETS = 8, CORNERS = 4, TRIALS = 10, RUNS = 300 };

static void name_factors(Campaign *campaign)
{
	Arena *arena = &campaign->arena;
	campaign->variants = ARENA_NEW(arena, const Variant *, CORNERS);
	for (size_t corner = 0; corner < CORNERS; corner++) {
		Variant *variant = ARENA_NEW(arena, Variant, 1);
		VEC_PUSH(arena, variant->levels, (Fact){"a", corner % 2 ? "on" : "off"});
		VEC_PUSH(arena, variant->levels, (Fact){"b", corner / 2 ? "on" : "off"});
		VEC_EACH (level, variant->levels)
			factors_add(arena, &campaign->factors, level->name, level->value);
		campaign->variants[corner] = variant;
	}
}

/* a gains 13% and b 7%; both together gain `extra` deviations more. */
static double interaction_rate(double deviation, double extra)
{
	gsl_rng *random = random_new();
	RankCache cache = {0};
	Settings *settings = settings_new();
	double values[TARGETS * CORNERS * TRIALS], rate = 0;
	for (int run = 0; run < RUNS; run++) {
		for (size_t i = 0; i < COUNT_OF(values); i++) {
			size_t corner = i / TRIALS % CORNERS, target = i / TRIALS / CORNERS;
			double noise = deviation * (gsl_ran_ugaussian(random) + (corner == 3 ? extra : 0));
			values[i] =
			    round((double)(300 + 37 * target) * (corner % 2 ? 1.13 : 1) * (corner / 2 ? 1.07 : 1) * exp(noise));
		}
		Campaign *campaign = staged_campaign(&(Staging){CORNERS, TARGETS, TRIALS, .values = values});
		name_factors(campaign);
		Analysis *analysis = analysis_new(campaign, settings, &cache, NULL);
		EffectList effects;
		assert_true(effects_analyse(&analysis->arena, analysis, analysis->metrics, &effects, NULL));
		assert_int_equal(effects.at[1].claim.verdict, VERDICT_BETTER);
		rate += verdict_has_side(effects.at[2].claim.verdict) / (double)RUNS;
		analysis_free(analysis);
		campaign_free(campaign);
	}
	settings_free(settings);
	rank_cache_free(&cache);
	gsl_rng_free(random);
	return rate;
}

/* On a saturated target, rounding is all that sets the cells apart from the product. */
TEST(gains_that_multiply_are_no_interaction)
{
	double noisy = interaction_rate(0.03, 0), saturated = interaction_rate(0.0002, 0), real = interaction_rate(0.03, 1);
	print_message("false %.3f, when saturated %.3f; found %.2f\n", noisy, saturated, real);
	REQUIRE(fmax(noisy, saturated) <= 0.05 + 2 * sqrt(0.05 * 0.95 / RUNS) && real > 0.9, "%.3f %.3f %.3f", noisy,
	        saturated, real);
}
