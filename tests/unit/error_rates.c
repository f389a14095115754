/* With no true difference, how often does each verdict claim one? docs/method.md has the table that this prints. */
#include "core/analysis/bugs.h"
#include "core/analysis/paired.h"
#include "core/claims/gate.h"
#include "core/claims/overall.h"
#include "core/stats/random.h"
#include "tests/support/test.h"

#include <gsl/gsl_randist.h>

enum { TARGETS = 3, MOST_TRIALS_DRAWN = 20, HOUR_S = 3600 };

typedef enum Judge { BY_TARGET, BY_OVERALL, BY_PAIRS, BY_BUG, BY_GROUP, BY_GATE, JUDGES } Judge;

typedef struct Scenario {
	const char *name;
	size_t rounds;
	size_t trials[2]; /* of the baseline and the config, like the next */
	double spread[2];
	double step;   /* that values are rounded to */
	size_t deaths; /* of the config's best trials, half way */
	size_t batch;  /* above 0, the user looks after each */
	double gain;   /* in deviations */
	double most;   /* of false verdicts */
} Scenario;

typedef struct Luck {
	double of[TARGETS][2][MOST_TRIALS_DRAWN], speed[TARGETS][2][MOST_TRIALS_DRAWN];
} Luck;

static Trial trial_of(Arena *arena, const Scenario *scenario, int side, double luck, bool dies)
{
	double lead = round((luck + side * scenario->gain) * scenario->spread[side] / scenario->step) * scenario->step;
	const Point points[] = {{0, 100}, {HOUR_S, 4000 + 100 * lead}, {2 * HOUR_S, 5000 + 100 * lead}};
	Trial trial = trial_unknown();
	trial.id = trial.id_as_read = "";
	trial.format = "table";
	trial.end_s = dies ? HOUR_S : 2 * HOUR_S;
	VEC_PUSH(
	    arena, trial.coverages,
	    (Coverage){OWN_MEASUREMENT, {{ARENA_COPY(arena, &points[0], 3), 3 - (size_t)dies}, NAN}, .unit = UNIT_EDGES});
	return trial;
}

static Campaign *campaign_of(const Scenario *scenario, const Luck *luck, size_t most)
{
	static const char *const configs[] = {"baseline", "new"}, *const targets[] = {"a", "b", "c"};
	Campaign *campaign = NEW(Campaign, 1);
	Arena *arena = &campaign->arena;
	VEC_PUSH(arena, campaign->measurements, OWN_MEASUREMENT);
	VEC_PUSH(arena, campaign->baselines, configs[0]);
	EACH (config, configs, 2)
		VEC_PUSH(arena, campaign->configs, *config);
	for (int cell = 0; cell < 2 * TARGETS; cell++) {
		int target = cell / 2, side = cell % 2;
		const double *lucks = luck->of[target][side];
		for (size_t i = 0; i < MIN(scenario->trials[side], most); i++) {
			size_t better = 0;
			EACH (other, lucks, scenario->trials[side])
				better += *other > lucks[i];
			Trial trial = trial_of(arena, scenario, side, lucks[i], side && better < scenario->deaths);
			trial.label[ROLE_CONFIG] = configs[side];
			trial.label[ROLE_TARGET] = targets[target];
			trial.label[ROLE_TRIAL] = arena_printf(arena, "%zu", i + 1);
			trial.execs_per_s = 1000 + 90 * lucks[i] + 44 * luck->speed[target][side][i];
			double lead = luck->speed[target][side][i] * scenario->spread[side] + side * scenario->gain;
			double time_s = 4000 * exp(-round(lead / scenario->step) * scenario->step / 2);
			bug_log_add(arena, &trial.bugs, (BugEvent){FIRST_CRASH, NAN, time_s <= trial.end_s ? time_s : INFINITY});
			VEC_PUSH(arena, campaign->trials, trial);
		}
	}

	return campaign;
}

/* For each judge and target, whether it has taken a side. The gate's margin is 1, so that a pass is false too. */
static void judge(Analysis *analysis, bool claimed[JUDGES][TARGETS])
{
	Arena *arena = &analysis->arena;
	ComparisonList rows = analysis_summary(analysis), slower = {0};
	PairedList pairs = paired_analyse(arena, analysis, rows);
	BugReport bugs;
	GateRows gate;
	assert_true(bugs_analyse(arena, analysis, &bugs, NULL));
	assert_true(gate_analyse(arena, analysis, analysis->metrics, &gate, NULL));
	if (!analysis->settings->trial_budget)
		slower = compare(arena, analysis, (Question){.selection.group = 1});
	for (size_t target = 0; target < TARGETS; target++) {
		claimed[BY_TARGET][target] |= verdict_has_side(rows.at[target].claim.verdict);
		claimed[BY_OVERALL][target] |= verdict_has_side(analysis_overall(analysis).at->claim.verdict);
		claimed[BY_PAIRS][target] |= verdict_has_side(pairs.at[target].claim.verdict);
		claimed[BY_BUG][target] |= verdict_has_side(bugs.rows.at[2 * target + 1].claim.verdict);
		claimed[BY_GROUP][target] |= slower.count && verdict_has_side(slower.at[target].claim.verdict);
		claimed[BY_GATE][target] |= gate.at[target].claim.ruling == RULING_PASS;
	}
}

static void simulate(const Scenario *scenario, double rates[JUDGES])
{
	gsl_rng *random = random_new();
	RankCache cache = {0};
	Settings *settings = settings_new();
	settings_set(settings, SETTING_METRIC, "final", NULL);
	settings_set(settings, SETTING_CORRECTION, "none", NULL);
	settings_set(settings, SETTING_MARGIN, "1", NULL);
	if (scenario->batch) {
		settings_set(settings, SETTING_BUDGET, TEXT("%zu", scenario->trials[0]), NULL);
		settings_set(settings, SETTING_BATCH, TEXT("%zu", scenario->batch), NULL);
	}
	for (size_t round = 0; round < scenario->rounds; round++) {
		Luck luck;
		for (int cell = 0; cell < 2 * TARGETS; cell++)
			for (int i = 0; i < MOST_TRIALS_DRAWN; i++) {
				luck.of[cell / 2][cell % 2][i] = gsl_ran_ugaussian(random);
				luck.speed[cell / 2][cell % 2][i] = gsl_ran_ugaussian(random);
			}
		bool claimed[JUDGES][TARGETS] = {0};
		for (size_t step = scenario->batch ? scenario->batch : MOST_TRIALS_DRAWN, most = step;
		     most <= MOST_TRIALS_DRAWN; most += step) {
			Campaign *campaign = campaign_of(scenario, &luck, most);
			Analysis *analysis = analysis_new(campaign, settings, &cache, NULL);
			judge(analysis, claimed);
			analysis_free(analysis);
			campaign_free(campaign);
		}
		for (Judge by = 0; by < JUDGES; by++)
			EACH (one, &claimed[by][0], TARGETS)
				rates[by] += *one / (double)(TARGETS * scenario->rounds);
	}
	settings_free(settings);
	rank_cache_free(&cache);
	gsl_rng_free(random);
}

TEST(every_verdict_holds_its_error_rate)
{
	static const Scenario scenarios[] = {
	    {"Normal, 10 a side", 600, {10, 10}, {1, 1}, 0.01, .most = 0.05},
	    {"Three or four distinct values, 20 a side", 400, {20, 20}, {1, 1}, 1.5, .most = 0.05},
	    {"5 trials with four times the spread, against 20", 600, {20, 5}, {1, 4}, 0.01, .most = 0.075},
	    {"The best 3 of one side's 10 die", 600, {10, 10}, {1, 1}, 0.01, .deaths = 3, .most = 0.05},
	    {"A look after every 5 of 20", 150, {20, 20}, {1, 1}, 0.01, .batch = 5, .most = 0.05},
	    {"A true gain of 1.5 deviations, 10 a side", 200, {10, 10}, {1, 1}, 0.01, .gain = 1.5},
	};
	EACH (scenario, scenarios, COUNT_OF(scenarios)) {
		double rates[JUDGES] = {0};
		simulate(scenario, rates);
		print_message("| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", scenario->name, 100 * rates[0],
		              100 * rates[1], 100 * rates[2], 100 * rates[3], 100 * rates[4], 100 * rates[5]);
		for (Judge by = 0; by < JUDGES; by++) {
			/* Two standard errors of the simulation are allowed for. A test that never rejects proves nothing. */
			double most = by == BY_GATE ? 0.7 * scenario->most : scenario->most,
			       runs = (double)scenario->rounds * (by == BY_OVERALL ? 1 : TARGETS);
			REQUIRE(scenario->gain > 0 ? rates[by] > 0.25 : rates[by] <= most + 2 * sqrt(most * (1 - most) / runs),
			        "%s: judge %d has %.3f", scenario->name, by, rates[by]);
		}
	}
}
