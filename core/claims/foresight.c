#include "core/claims/foresight.h"

#include "core/claims/overall.h"
#include "core/stats/contest.h"
#include "core/stats/random.h"

#define POWER 0.8
#define LEAST_GAIN 1e-4
#define MOST_GAIN 10.0

/* Past this size the exact test costs much, and differs little. */
enum { MOST_TRIALS_TESTED_EXACTLY = 8, FEWEST_PILOT_TRIALS = 3 };

static bool could_be_significant(const Plan *plan, const Settings *settings, RankCache *cache, size_t trials)
{
	Schedule schedule = {(size_t)plan->batch, plan->batch ? trials / (size_t)plan->batch : 0};
	size_t rivals = plan->configs.count - 1, targets = plan->targets.count;
	double *values = NEW(double, 2 * trials);
	for (size_t i = 0; i < 2 * trials; i++)
		values[i] = (double)i;
	Strata strata = {0};
	for (size_t target = 0; target < targets; target++)
		strata_add(&strata, (Sorted){values + trials, trials}, (Sorted){values, trials});
	free(values);
	double overall_p = strata_a12(strata, settings->alpha).p,
	       single_p = mann_whitney_least_p(trials, trials, settings->test);
	if (plan->stop == STOP_BEST)
		return overall_p < contest_level(cache, rivals + 1, settings->alpha, schedule.looks);
	bool by_overall = overall_p * (double)rivals < settings->alpha * look_share(schedule, true);
	if (plan->stop == STOP_OVERALL)
		return by_overall;
	if (schedule.looks)
		single_p = sequential_p(single_p, schedule.looks);
	return (by_overall && targets > 1) || single_p * (double)(rivals * targets) < settings->alpha;
}

int plan_fewest_trials(const Plan *plan)
{
	Settings *settings = settings_new();
	int step = MAX(plan->batch, 1), trials = MAX(step, 2);
	RankCache cache = {0};
	while (!could_be_significant(plan, settings, &cache, (size_t)trials))
		trials += step;
	rank_cache_free(&cache);
	settings_free(settings);
	return trials;
}

/* A config on a target, in one simulated run. */
typedef struct Draws {
	double *values; /* rising */
	size_t count;
	bool is_open;
	double least_p;
} Draws;

typedef struct Rehearsal {
	Arena arena;
	const Plan *plan;
	Settings *settings;
	RankCache *cache;
	gsl_rng *random;
	size_t configs, targets, baseline, changed, budget;
	Schedule schedule;
	Sorted *spreads; /* for each target, the values that its trials are drawn from */
	bool *is_whole;
	Draws *cells;

	double best_level;
	double gain;
} Rehearsal;

static Draws *draws_of(const Rehearsal *rehearsal, size_t config, size_t target)
{
	return &rehearsal->cells[config * rehearsal->targets + target];
}

static Sorted values_of(const Draws *cell)
{
	return (Sorted){cell->values, cell->count};
}

static void draw(Rehearsal *rehearsal, size_t config, size_t target, size_t trials)
{
	Draws *cell = draws_of(rehearsal, config, target);
	Sorted spread = rehearsal->spreads[target];
	while (cell->count < trials) {
		double value = spread.at[random_below(rehearsal->random, spread.count)] *
		               (config == rehearsal->changed ? 1 + rehearsal->gain : 1);
		value = rehearsal->is_whole[target] ? round(value) : value;
		size_t place = cell->count++;
		for (; place && cell->values[place - 1] > value; place--)
			cell->values[place] = cell->values[place - 1];
		cell->values[place] = value;
	}
}

static Strata meet(Rehearsal *rehearsal, size_t first, size_t second, size_t trials)
{
	Strata strata = {0};
	for (size_t target = 0; target < rehearsal->targets; target++) {
		draw(rehearsal, first, target, trials);
		draw(rehearsal, second, target, trials);
		if (trials >= 2)
			strata_add(&strata, values_of(draws_of(rehearsal, first, target)),
			           values_of(draws_of(rehearsal, second, target)));
	}
	return strata;
}

static Claim claim_of(const Rehearsal *rehearsal, Strata strata, bool is_last)
{
	Claim claim = claim_new(NULL, NULL, NULL, METRIC_FINAL, 0);
	Estimate a12 = strata_a12(strata, rehearsal->settings->alpha);
	claim.a12 = a12.value;
	claim_state_test(&claim, a12.p, NAN, NAN, look_share(rehearsal->schedule, is_last));
	return claim;
}

/* Each of these plays one run by its rule, and tells whether that finds the changed config. */
static bool play_overall(Arena *arena, Rehearsal *rehearsal)
{
	size_t configs = rehearsal->configs,
	       step = rehearsal->schedule.looks ? rehearsal->schedule.batch : rehearsal->budget;
	Claim *claims = ARENA_NEW(arena, Claim, configs);
	Strata *strata = ARENA_NEW(arena, Strata, configs);
	bool *is_stopped = ARENA_NEW(arena, bool, configs);
	claims[rehearsal->baseline] = claim_of(rehearsal, (Strata){0}, true);
	is_stopped[rehearsal->baseline] = true;
	for (size_t trials = step, open = configs - 1; open && trials <= rehearsal->budget; trials += step) {
		for (size_t config = 0; config < configs; config++)
			if (!is_stopped[config]) {
				strata[config] = meet(rehearsal, config, rehearsal->baseline, trials);
				claims[config] = claim_of(rehearsal, strata[config], trials == rehearsal->budget);
			}
		claims_decide(rehearsal->settings, claims, configs, sizeof *claims);
		for (size_t config = 0; config < configs && trials < rehearsal->budget; config++)
			if (!is_stopped[config] && claim_tested(&claims[config]) &&
			    overall_advice(&claims[config], strata[config], (double)trials / (double)rehearsal->budget,
			                   rehearsal->settings->alpha / (double)(configs - 1)) != ADVICE_GO_ON) {
				is_stopped[config] = true;
				open--;
			}
	}
	return claims[rehearsal->changed].verdict == VERDICT_BETTER;
}

static bool play_best(Arena *arena, Rehearsal *rehearsal)
{
	Contest contest = contest_new(arena, rehearsal->configs);
	size_t left = contest.count;
	for (size_t trials = rehearsal->schedule.batch; left > 1 && trials <= rehearsal->budget;
	     trials += rehearsal->schedule.batch) {
		for (size_t first = 0; first < contest.count; first++)
			for (size_t second = 0; second < first; second++)
				if (contest_is_in(&contest, first) && contest_is_in(&contest, second)) {
					Estimate a12 = strata_a12(meet(rehearsal, first, second, trials), rehearsal->settings->alpha);
					contest_set(&contest, first, second, (Bout){a12.value, a12.p});
				}
		contest_round(&contest, rehearsal->best_level);
		left = 0;
		for (size_t config = 0; config < contest.count; config++)
			left += contest_is_in(&contest, config);
	}
	return left == 1 && contest_is_in(&contest, rehearsal->changed);
}

/* What a look's p must be under by now, by Holm's steps. */
static double holm_level(Arena *arena, Rehearsal *rehearsal)
{
	size_t count = rehearsal->configs * rehearsal->targets, tests = count - rehearsal->targets;
	double *p = ARENA_NEW(arena, double, count);
	for (size_t i = 0; i < count; i++)
		p[i] = rehearsal->cells[i].least_p;
	Sorted sorted = sort_values(p, count);
	for (size_t passed = 0;; passed++) {
		double level = pocock_level(rehearsal->cache, rehearsal->settings->alpha / (double)(tests - passed),
		                            rehearsal->schedule.looks);
		if (passed + 1 >= sorted.count || sorted.at[passed] >= level)
			return level;
	}
}

static void look_at_targets(Rehearsal *rehearsal, size_t trials)
{
	for (size_t i = 0; i < rehearsal->configs * rehearsal->targets; i++) {
		size_t config = i / rehearsal->targets, target = i % rehearsal->targets;
		Draws *ours = &rehearsal->cells[i];
		if (config == rehearsal->baseline || !ours->is_open)
			continue;
		draw(rehearsal, config, target, trials);
		draw(rehearsal, rehearsal->baseline, target, trials);
		if (trials >= 2)
			ours->least_p =
			    fmin(ours->least_p, mann_whitney(rehearsal->cache, values_of(ours),
			                                     values_of(draws_of(rehearsal, rehearsal->baseline, target)),
			                                     trials > MOST_TRIALS_TESTED_EXACTLY ? TEST_ASYMPTOTIC : TEST_EXACT)
			                            .p);
	}
}

static bool play_targets(Arena *arena, Rehearsal *rehearsal)
{
	Strata *strata = ARENA_NEW(arena, Strata, rehearsal->configs);
	size_t *furthest = ARENA_NEW(arena, size_t, rehearsal->configs);
	bool is_decided = false;
	for (size_t trials = rehearsal->schedule.batch; trials <= rehearsal->budget; trials += rehearsal->schedule.batch) {
		look_at_targets(rehearsal, trials);
		double level = holm_level(arena, rehearsal);
		for (size_t i = 0; i < rehearsal->configs * rehearsal->targets; i++) {
			size_t config = i / rehearsal->targets;
			Draws *ours = &rehearsal->cells[i];
			if (!ours->is_open || !known(ours->least_p) || (ours->least_p >= level && trials < rehearsal->budget))
				continue;
			ours->is_open = false;
			furthest[config] = trials;
			is_decided |= config == rehearsal->changed && ours->least_p < level;
			strata_add(&strata[config], values_of(ours),
			           values_of(draws_of(rehearsal, rehearsal->baseline, i % rehearsal->targets)));
		}
	}
	Claim *claims = ARENA_NEW(arena, Claim, rehearsal->configs), *changed = &claims[rehearsal->changed];
	for (size_t config = 0; config < rehearsal->configs; config++)
		claims[config] = claim_of(rehearsal, strata[config], furthest[config] == rehearsal->budget);
	claims_decide(rehearsal->settings, claims, rehearsal->configs, sizeof *claims);
	return rehearsal->targets > 1 ? changed->verdict == VERDICT_BETTER : is_decided && changed->a12 > 0.5;
}

typedef struct Expectation {
	double found, cpu_s;
} Expectation;

static Expectation rehearse(Rehearsal *rehearsal, double gain, size_t runs)
{
	static bool (*const rules[STOP_RULES])(Arena *, Rehearsal *) = {play_targets, play_overall, play_best};
	const Plan *plan = rehearsal->plan;
	size_t count = rehearsal->configs * rehearsal->targets, found = 0, *trials = NEW(size_t, count);
	rehearsal->gain = gain;
	rehearsal->random = random_new();
	for (size_t run = 0; run < runs; run++) {
		Arena arena = {0};
		EACH (cell, rehearsal->cells, count)
			*cell = (Draws){cell->values, 0, true, NAN};
		found += rules[plan->batch ? plan->stop : STOP_OVERALL](&arena, rehearsal);
		for (size_t i = 0; i < count; i++)
			trials[i] += rehearsal->cells[i].count;
		arena_free(&arena);
	}
	gsl_rng_free(rehearsal->random);
	double cores = 0;
	for (size_t i = 0; i < count; i++)
		cores += (double)trials[i] *
		         plan_cores(plan, &plan->configs.at[i / rehearsal->targets], &plan->targets.at[i % rehearsal->targets]);
	free(trials);
	return (Expectation){(double)found / (double)runs, cores * plan->duration_s / (double)runs};
}

/*
 * Each cell's trials are scaled to the first cell's median, and widened for having been centred on their own. Configs
 * of the plan's names serve alone where the pilot has them.
 */
static Sorted spread_of(Arena *arena, const Plan *plan, const Scope *scope, MetricId metric, bool takes_all)
{
	NumberList values = {0};
	double level = NAN;
	VEC_EACH (cell, scope->cells) {
		Sample sample = cell_sample(arena, cell, (Selection){0}, member_metric, &metric);
		double count = (double)sample.values.count, median = sample.about.median;
		if (count < FEWEST_PILOT_TRIALS || !(median > 0) || (metrics[metric].of_coverage && cell->off_scale) ||
		    (!takes_all && !section_named(plan->configs, cell->config)))
			continue;
		level = known_or(level, median);
		EACH (value, sample.values.at, sample.values.count)
			VEC_PUSH(arena, values, level * (1 + (*value / median - 1) * sqrt(count / (count - 1))));
	}
	return (Sorted){values.at, values.count};
}

static bool take_spreads(Rehearsal *rehearsal, const Analysis *pilot, Error *error)
{
	Arena *arena = &rehearsal->arena;
	MetricId metric = pilot->metrics.at[0];
	NameList missing = {0};
	VEC_EACH (target, rehearsal->plan->targets) {
		size_t place = (size_t)(target - rehearsal->plan->targets.at);
		const Scope *scope = analysis_scope(pilot, target->name);
		Sorted *spread = &rehearsal->spreads[place];
		for (int takes_all = 0; scope && takes_all < 2 && !spread->count; takes_all++)
			*spread = spread_of(arena, rehearsal->plan, scope, metric, takes_all);
		if (scope && spread->count)
			rehearsal->is_whole[place] = metric_is_whole(metric, scope->unit);
		else
			VEC_PUSH(arena, missing, target->name);
	}
	return !missing.count || error_set(error,
	                                   "--pilot needs %d trials of one config, with a median above 0, on each target "
	                                   "of the plan, and lacks them on %s; its targets are %s",
	                                   FEWEST_PILOT_TRIALS, names_in_words(arena, missing, 8),
	                                   names_in_words(arena, pilot->campaign->targets, 8));
}

static Foresight search(Rehearsal *rehearsal)
{
	enum { HALVINGS = 10, MOST_RUNS = 1000, FEWEST_RUNS = 100, STRATA_IN_A_STEP = 150000 };
	size_t pairs = rehearsal->configs - 1;
	if (rehearsal->plan->stop == STOP_BEST)
		pairs = pairs * rehearsal->configs / 2;
	size_t runs = CLAMP(STRATA_IN_A_STEP / (pairs * rehearsal->targets * MAX(rehearsal->schedule.looks, 1)),
	                    FEWEST_RUNS, MOST_RUNS);
	Foresight foresight = {NAN, NAN, rehearse(rehearsal, 0, runs).cpu_s, runs};
	Interval gains = {LEAST_GAIN, MOST_GAIN};
	for (int step = 0; step < HALVINGS; step++) {
		double gain = sqrt(gains.low * gains.high);
		Expectation expected = rehearse(rehearsal, gain, runs);
		*(expected.found < POWER ? &gains.low : &gains.high) = gain;
		if (expected.found >= POWER) {
			foresight.change_pct = 100 * gain;
			foresight.cpu_s_with = expected.cpu_s;
		}
	}
	return foresight;
}

bool plan_foresee(const Plan *plan, const Analysis *pilot, Foresight *foresight, Error *error)
{
	if (plan->configs.count < 2)
		return error_set(error, "--pilot tells what a comparison would find, and the plan has only one config");
	if (!pilot->metrics.count || metrics[pilot->metrics.at[0]].direction != HIGHER_IS_BETTER)
		return error_set(error, "--pilot needs results of which more is better, such as coverage");
	size_t baseline = (size_t)(section_named(plan->configs, plan->baseline) - plan->configs.at),
	       budget = (size_t)plan_experiment(plan, plan->additions).budget;
	Rehearsal rehearsal = {.plan = plan,
	                       .settings = settings_new(),
	                       .cache = pilot->cache,
	                       .configs = plan->configs.count,
	                       .targets = plan->targets.count,
	                       .baseline = baseline,
	                       .changed = !baseline,
	                       .budget = budget,
	                       .schedule = {(size_t)plan->batch, plan->batch ? budget / (size_t)plan->batch : 0}};
	Arena *arena = &rehearsal.arena;
	size_t count = rehearsal.configs * rehearsal.targets;
	rehearsal.spreads = ARENA_NEW(arena, Sorted, rehearsal.targets);
	rehearsal.is_whole = ARENA_NEW(arena, bool, rehearsal.targets);
	rehearsal.cells = ARENA_NEW(arena, Draws, count);
	rehearsal.best_level =
	    contest_level(rehearsal.cache, rehearsal.configs, rehearsal.settings->alpha, rehearsal.schedule.looks);
	EACH (cell, rehearsal.cells, count)
		cell->values = ARENA_NEW(arena, double, budget);
	bool has_spreads = take_spreads(&rehearsal, pilot, error);
	if (has_spreads)
		*foresight = search(&rehearsal);
	settings_free(rehearsal.settings);
	arena_free(arena);
	return has_spreads;
}
