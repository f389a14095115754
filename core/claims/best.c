#include "core/claims/best.h"

#include "core/analysis/caveats.h"
#include "core/analysis/pool.h"
#include "core/stats/contest.h"

#include <gsl/gsl_cdf.h>

enum { MOST_CONTESTANTS = 1000 };

typedef struct Tournament {
	const Analysis *analysis;
	const Entrant *entrants;
	Pool empty;
	Contest contest;
	size_t *reach; /* for each config, the trials that all its targets have got to */
} Tournament;

static const Entrant *entrant_of(const Tournament *tournament, size_t target, size_t config)
{
	return &tournament->entrants[target * tournament->contest.count + config];
}

/* Targets that will get no more trials hold no look back. */
static size_t reach_of(const Tournament *tournament, size_t config)
{
	const Settings *settings = tournament->analysis->settings;
	size_t open = SIZE_MAX, furthest = 0;
	for (size_t target = 0; target < tournament->analysis->scopes.count; target++) {
		const Entrant *entrant = entrant_of(tournament, target, config);
		size_t trials = entrant->sample.values.count;
		furthest = MAX(furthest, trials);
		if (settings->trial_budget && trials && !entrant_is_done(settings, entrant))
			open = MIN(open, trials);
	}
	return MIN(open, furthest);
}

typedef struct Meeting {
	Claim claim;
	size_t targets;
} Meeting;

/* Under a budget, with as many trials of each side, and at most `look`. */
static Meeting meet(const Tournament *tournament, size_t first, size_t second, size_t look)
{
	const Analysis *analysis = tournament->analysis;
	const Settings *settings = analysis->settings;
	Arena arena = {0};
	Pool pool = tournament->empty;
	Meeting meeting = {claim_new(NULL, NULL, NULL, analysis->metrics.at[0], 0)};
	double merit = 0;
	look = MIN(look, MIN(tournament->reach[first], tournament->reach[second]));
	for (size_t target = 0; target < analysis->scopes.count; target++) {
		Entrant ours = *entrant_of(tournament, target, first), theirs = *entrant_of(tournament, target, second);
		if (settings->trial_budget) {
			size_t trials = MIN(look, MIN(ours.sample.values.count, theirs.sample.values.count));
			ours = entrant_at_look(&arena, &ours, trials);
			theirs = entrant_at_look(&arena, &theirs, trials);
		}
		if (!entrants_compare(settings, &ours, &theirs))
			continue;
		pool_add(&pool, &ours, &theirs);
		merit += entrant_merit(settings, &ours) - entrant_merit(settings, &theirs);
		meeting.targets++;
	}
	pool_state(&pool, &meeting.claim, settings->alpha, 1);
	meeting.claim.change_pct =
	    meeting.targets ? merit_change_pct(analysis->metrics.at[0], merit / (double)meeting.targets) : NAN;
	arena_free(&arena);
	return meeting;
}

/* A win that comes of which trials died puts nobody out. */
static Bout bout_of(const Settings *settings, const Claim *claim)
{
	double z = claim->a12 > 0.5 ? claim->with_short_z : -claim->with_short_z;
	bool is_denied = !settings->preset.has_no_guards && z <= gsl_cdf_ugaussian_Qinv(settings->alpha);
	return (Bout){claim->a12, is_denied ? 1 : claim->p};
}

static void hold_round(Tournament *tournament, size_t look, double level, size_t *last_looks)
{
	Contest *contest = &tournament->contest;
	for (size_t first = 0; first < contest->count; first++) {
		if (!contest_is_in(contest, first))
			continue;
		last_looks[first] = MIN(look, tournament->reach[first]);
		for (size_t second = first + 1; second < contest->count; second++) {
			if (!contest_is_in(contest, second))
				continue;
			Meeting meeting = meet(tournament, first, second, look);
			contest_set(contest, first, second, bout_of(tournament->analysis->settings, &meeting.claim));
		}
	}
	contest_round(contest, level);
}

static Finalist finalist_of(const Tournament *tournament, size_t config, size_t leader, size_t trials)
{
	const Analysis *analysis = tournament->analysis;
	Finalist finalist = {analysis->configs.at[config],
	                     BEST_LEADS,
	                     NULL,
	                     trials,
	                     NAN,
	                     NAN,
	                     .caveats = general_caveats(analysis) & ~BIT(CAVEAT_BASELINE_GUESSED)};
	if (config == leader)
		return finalist;
	Meeting meeting = meet(tournament, config, leader, analysis->settings->trial_budget ? trials : SIZE_MAX);
	long winner = tournament->contest.beaten_by[config];
	finalist.status = meeting.targets ? BEST_TIED : BEST_UNTESTED;
	if (winner != UNBEATEN) {
		finalist.status = BEST_BEATEN;
		finalist.beaten_by = analysis->configs.at[winner];
	}
	finalist.a12 = meeting.claim.a12;
	finalist.change_pct = meeting.claim.change_pct;
	finalist.targets = meeting.targets;
	if (meeting.targets < analysis->scopes.count)
		finalist.caveats |= BIT(CAVEAT_TARGETS_LEFT_OUT);
	for (size_t target = 0; target < analysis->scopes.count; target++)
		finalist.caveats |=
		    entrants_caveats(entrant_of(tournament, target, config), entrant_of(tournament, target, leader));
	return finalist;
}

static int by_standing(const void *a, const void *b)
{
	const Finalist *first = a, *second = b;
	int order = ORDER(first->status, second->status);
	if (!order)
		order = ORDER(known_or(second->a12, -1), known_or(first->a12, -1));
	if (!order)
		order = ORDER(fabs(known_or(first->change_pct, 0)), fabs(known_or(second->change_pct, 0)));
	return order ? order : text_order(first->config, second->config);
}

bool best_analyse(Arena *arena, const Analysis *analysis, Finalists *finalists, Error *error)
{
	const Settings *settings = analysis->settings;
	size_t count = analysis->configs.count;
	*finalists = (Finalists){0};
	if (!analysis_check_metrics(analysis, error))
		return false;
	MetricId metric = analysis->metrics.at[0];
	if (count < 2 || count > MOST_CONTESTANTS)
		return error_set(error, "the best is chosen among 2 to %d configs, and there %s %zu", MOST_CONTESTANTS,
		                 count == 1 ? "is" : "are", count);
	if (metrics[metric].direction == NO_BETTER_SIDE)
		return error_set(error, "no side of the metric %s is the better one; choose another with --metric",
		                 metric_names[metric]);
	const Entrant *entrants = entrants_of(arena, analysis, metric);
	Tournament tournament = {analysis, entrants, pool_for(entrants, count * analysis->scopes.count),
	                         contest_new(arena, count), ARENA_NEW(arena, size_t, count)};
	for (size_t config = 0; config < count; config++)
		tournament.reach[config] = reach_of(&tournament, config);
	Schedule schedule = schedule_of(settings);
	size_t *last_looks = ARENA_NEW(arena, size_t, count);
	double level = contest_level(analysis->cache, count, settings->alpha, schedule.looks);
	for (size_t look = 1; look <= MAX(schedule.looks, 1); look++)
		hold_round(&tournament, schedule.looks ? look * schedule.batch : SIZE_MAX, level, last_looks);
	size_t leader = contest_leader(&tournament.contest);
	for (size_t config = 0; config < count; config++)
		VEC_PUSH(arena, *finalists, finalist_of(&tournament, config, leader, last_looks[config]));
	VEC_SORT(*finalists, by_standing);
	return finalists_count(*finalists, BEST_UNTESTED) < count - 1 ||
	       error_set(error, "no two configs have a test on any target; see `table summary`");
}

size_t finalists_count(Finalists finalists, BestStatus status)
{
	size_t count = 0;
	VEC_EACH (finalist, finalists)
		count += finalist->status == status;
	return count;
}
