/* Changes in a history: false alarms and planted changes in seeded simulations, and cases that can be counted. */
#include "core/stats/change_points.h"

#include "core/stats/random.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

enum { VERSIONS = 40, TARGETS = 8, TRIALS = 3, PLANTED_AT = 22 };

typedef struct Scenario {
	double shift;   /* in standard deviations of a trial */
	size_t targets; /* that it moves */
	size_t lasting; /* versions */
	double day;     /* the deviation of what all trials of a version share */
	double lacking; /* the chance that a version lacks a target */
} Scenario;

static VersionValues simulate(Arena *arena, gsl_rng *random, Scenario scenario)
{
	Sorted *cells = ARENA_NEW(arena, Sorted, (size_t)VERSIONS * TARGETS);
	for (size_t version = 0; version < VERSIONS; version++) {
		double day = scenario.day * gsl_ran_ugaussian(random);
		bool is_changed = version >= PLANTED_AT && version < PLANTED_AT + scenario.lasting;
		for (size_t target = 0; target < TARGETS; target++) {
			double *values = ARENA_NEW(arena, double, TRIALS);
			EACH (value, values, TRIALS)
				*value =
				    day + gsl_ran_ugaussian(random) + (is_changed && target < scenario.targets ? scenario.shift : 0);
			if (gsl_rng_uniform(random) >= scenario.lacking)
				cells[version * TARGETS + target] = sort_values(values, TRIALS);
		}
	}
	return (VersionValues){VERSIONS, TARGETS, cells};
}

/* Shares of the runs. */
typedef struct Rates {
	double any, bounded, spurious;
} Rates;

static Rates rates_of(Scenario scenario, int runs)
{
	gsl_rng *random = random_new();
	Rates rates = {0};
	for (int run = 0; run < runs; run++) {
		Arena arena = {0};
		ChangePoints cuts = change_points_find(&arena, simulate(&arena, random, scenario), 0.05);
		bool bounded = false;
		VEC_EACH (cut, cuts)
			bounded |= cut->earliest <= PLANTED_AT && cut->latest >= PLANTED_AT;
		rates.any += (cuts.count > 0) / (double)runs;
		rates.bounded += bounded / (double)runs;
		rates.spurious += (cuts.count > (PLANTED_AT + scenario.lasting < VERSIONS ? 2 : 1)) / (double)runs;
		arena_free(&arena);
	}
	gsl_rng_free(random);
	return rates;
}

/* Three standard errors over 5% in 300 runs are 8.8%. */
TEST(a_history_without_a_change_raises_few_false_alarms)
{
	const Scenario quiet[] = {{0}, {.day = 1}, {.day = 0.5, .lacking = 0.3}};
	EACH (scenario, quiet, COUNT_OF(quiet)) {
		double alarms = rates_of(*scenario, 300).any;
		REQUIRE(alarms > 0.005 && alarms < 0.088, "%g false alarms in scenario %td", alarms, scenario - quiet);
	}
}

TEST(planted_changes_are_found_and_bounded)
{
	const struct {
		Scenario scenario;
		double least;
	} cases[] = {{{-0.5, TARGETS, VERSIONS}, 0.92}, {{-1.5, 1, VERSIONS}, 0.65}, {{-1, TARGETS, 5}, 0.92}};
	EACH (one, cases, COUNT_OF(cases)) {
		Rates rates = rates_of(one->scenario, 50);
		REQUIRE(rates.any >= one->least && rates.bounded >= 0.9 * rates.any && rates.spurious <= 0.1,
		        "case %td: %g found, %g bounded, %g with more", one - cases, rates.any, rates.bounded, rates.spurious);
	}
}

static VersionValues one_target(const double *values, size_t count)
{
	Sorted *cells = ARENA_NEW(&scratch, Sorted, count);
	for (size_t i = 0; i < count; i++)
		cells[i] = (Sorted){values + i, 1};
	return (VersionValues){count, 1, cells};
}

/* Of the 70 ways to place four high versions among eight, 2 keep them apart from the rest. */
TEST(a_clean_step_has_the_p_that_counting_gives)
{
	static const double step[] = {5, 5, 5, 5, 3, 3, 3, 3}, flat[] = {5, 5, 5, 5, 5, 5, 5, 5};
	ChangePoints cuts = change_points_find(&scratch, one_target(step, 8), 0.1);
	assert_int_equal(cuts.count, 1);
	assert_int_equal(cuts.at->at, 4);
	assert_true(fabs(cuts.at->p - 4.0 / 70) < 0.02);
	assert_true(fabs(stretches_p(one_target(step, 8), (Stretch){0, 4}, (Stretch){4, 8}, 0.05) - 2.0 / 70) < 0.01);
	assert_int_equal(change_points_find(&scratch, one_target(step, 8), 0.01).count, 0);
	assert_int_equal(change_points_find(&scratch, one_target(flat, 8), 0.5).count, 0);
	/* 4/252 is over 0.01, and 4/462 under it. */
	assert_int_equal(change_points_fewest_versions(0.01), 11);
}
