#include "core/analysis/bugs.h"

#include "core/analysis/caveats.h"
#include "core/analysis/looks.h"
#include "core/stats/fisher.h"
#include "core/stats/gehan.h"
#include "core/stats/stratified.h"

enum { FEWEST_FOR_LOGRANK = 10 };

/* One bug on one target. */
typedef struct Hunt {
	const Analysis *analysis;
	const Scope *scope;
	const char *bug;
	bool labelled, put_back;
	bool only_finders; /* see BugLog */
	double horizon_s;
	size_t look; /* under a budget, the trials a side that count; else 0 */
} Hunt;

bool bugs_by_median(const Settings *settings)
{
	return settings->center == CENTER_MEDIAN && settings_given(settings, SETTING_CENTER, NULL);
}

bool analysis_has_bugs(const Analysis *analysis)
{
	VEC_EACH (member, analysis->members)
		if (member_readable(member) && (member->bugs->labelled || member->bugs->events.count))
			return true;
	return false;
}

/* Being short excludes no trial here. */
static bool takes_part(const Hunt *hunt, const Member *member)
{
	return member_readable(member) && (hunt->put_back || member->standing != STANDING_EXCLUDED);
}

static BugEvent event_of(const Hunt *hunt, const Member *member)
{
	const BugLog *log = member->bugs;
	if (!takes_part(hunt, member) || log->labelled != hunt->labelled)
		return (BugEvent){NULL, NAN, NAN};
	const BugEvent *event = bug_log_find(log, hunt->bug);
	return event ? *event : (BugEvent){NULL, NAN, log->labelled ? INFINITY : NAN};
}

static double triggered_at(const Member *member, const void *hunt)
{
	double time_s = event_of(hunt, member).triggered_s;
	return time_s > ((const Hunt *)hunt)->horizon_s ? INFINITY : time_s;
}

static double count_reached(const Hunt *hunt, const Sample *sample)
{
	double reached = 0;
	EACH (observation, sample->observations, sample->values.count)
		reached += isfinite(observation->value) || event_of(hunt, observation->member).reached_s <= hunt->horizon_s;
	EACH (member, hunt->scope->members, hunt->scope->count)
		if (known(event_of(hunt, member).reached_s))
			return reached;
	return NAN;
}

static double watched_until(const Member *member)
{
	return member->trial->setup.logs_no_end ? member->trial->last_row_s : member->end_s;
}

/* Where every trial found the bug, or short ones are carried, nothing is unknown after the last has ended. */
static double longest_watch(const Hunt *hunt, const Sample *sample)
{
	double longest = 0;
	bool missed = false;
	EACH (seen, sample->observations, sample->values.count) {
		missed |= !isfinite(seen->value);
		longest = fmax(longest, known_or(watched_until(seen->member), INFINITY));
		longest = isfinite(seen->value) ? fmax(longest, seen->value) : longest;
	}
	return missed && hunt->analysis->settings->short_policy != SHORT_CARRY ? longest : INFINITY;
}

static Sample times_of(Arena *arena, const Hunt *hunt, const Cell *cell)
{
	Sample sample = cell_sample(arena, cell, (Selection){.put_back = true}, triggered_at, hunt);
	return hunt->look ? sample_at_look(arena, &sample, hunt->look) : sample;
}

static size_t look_of(Arena *arena, const Hunt *hunt, const Cell *first, const Cell *second)
{
	if (!hunt->analysis->settings->trial_budget)
		return 0;
	Sample ours = times_of(arena, hunt, first), theirs = times_of(arena, hunt, second);
	return latest_look(hunt->analysis->settings, &ours, &theirs);
}

/* Up to that horizon; where it is unknown, up to the hunt's, or for as long as the cell's trials ran if that is less.
 */
static BugSide side_of(Arena *arena, Hunt hunt, const Cell *cell, double horizon_s)
{
	hunt.horizon_s = known_or(horizon_s, hunt.horizon_s);
	Sample sample = times_of(arena, &hunt, cell);
	if (hunt.only_finders) {
		BugSide finds = {cell,          .reached = NAN,  .horizon_s = hunt.horizon_s,
		                 .mean_s = NAN, .median_s = NAN, .rmst_s = NAN};
		EACH (seen, sample.observations, sample.values.count)
			finds.found += isfinite(seen->value);
		return finds;
	}
	BugSide side = {.cell = cell,
	                .count = sample.values.count,
	                .reached = count_reached(&hunt, &sample),
	                .watched_s = longest_watch(&hunt, &sample)};
	side.horizon_s =
	    !known(horizon_s) && side.watched_s < SHORT_SHARE * hunt.horizon_s ? side.watched_s : hunt.horizon_s;
	bool carried = hunt.analysis->settings->short_policy == SHORT_CARRY;
	double *times = ARENA_NEW(arena, double, side.count);
	for (size_t i = 0; i < side.count; i++) {
		Observation seen = sample.observations[i];
		bool found = isfinite(seen.value),
		     is_short = !found && !carried && watched_until(seen.member) < SHORT_SHARE * side.horizon_s;
		times[i] = is_short ? watched_until(seen.member) : fmin(seen.value, side.horizon_s);
		VEC_PUSH(arena, side.lifetimes, (Lifetime){times[i], found});
		side.found += found;
		if (is_short)
			VEC_PUSH(arena, side.short_misses, seen.member);
	}
	lifetimes_sort(&side.lifetimes);
	side.times = sort_values(times, side.count);
	side.survival = kaplan_meier(arena, side.lifetimes);
	side.median_s = survival_median(side.survival);
	side.rmst_s = side.count ? series_area(side.survival, side.horizon_s) : NAN;
	side.mean_s = side.short_misses.count ? side.rmst_s : describe(side.times).mean;
	return side;
}

static bool lacks_trials(const BugSide *side)
{
	EACH (member, side->cell->members, side->cell->count)
		if (member->standing >= STANDING_EXCLUDED)
			return true;
	return false;
}

static bool finds_after(const BugSide *side, double time_s)
{
	VEC_EACH (lifetime, side->lifetimes)
		if (lifetime->happened && lifetime->time > time_s)
			return true;
	return false;
}

/* Ends that differ by a little do not move the horizon, unless a find lies between them. */
static double common_horizon(const BugSide *a, const BugSide *b)
{
	double watched_s = fmin(a->watched_s, b->watched_s), horizon_s = fmin(a->horizon_s, b->horizon_s);
	return finds_after(a, watched_s) || finds_after(b, watched_s) ? fmin(watched_s, horizon_s) : horizon_s;
}

static void test_against(Arena *arena, Hunt look, BugRow *row, BugSide baseline)
{
	const Hunt *hunt = &look;
	const Analysis *analysis = hunt->analysis;
	const Settings *settings = analysis->settings;
	look.look = look_of(arena, hunt, row->side.cell, baseline.cell);
	if (look.look) {
		row->side = side_of(arena, look, row->side.cell, NAN);
		baseline = side_of(arena, look, baseline.cell, NAN);
	}
	BugSide side = row->side;
	row->compared_s = common_horizon(&side, &baseline);
	if (side.horizon_s > row->compared_s)
		side = side_of(arena, *hunt, side.cell, row->compared_s);
	if (baseline.horizon_s > row->compared_s)
		baseline = side_of(arena, *hunt, baseline.cell, row->compared_s);
	bool by_median = bugs_by_median(analysis->settings);
	double ours_s = by_median ? side.median_s : side.mean_s, theirs_s = by_median ? baseline.median_s : baseline.mean_s;
	row->speedup = ours_s > 0 && (side.found || baseline.found) ? theirs_s / ours_s : NAN;
	row->both_found = side.found && baseline.found;
	row->claim.speedup = row->both_found ? row->speedup : NAN;
	row->claim.verdict = VERDICT_TOO_FEW;
	row->claim.caveats = general_caveats(analysis) |
	                     likeness_caveats(provenance_compare(side.cell, baseline.cell), METRIC_BUGS) |
	                     (lacks_trials(&side) || lacks_trials(&baseline) ? BIT(CAVEAT_TRIALS_LEFT_OUT) : 0) |
	                     (row->compared_s < SHORT_SHARE * hunt->horizon_s ? BIT(CAVEAT_HORIZON_CUT) : 0);
	if (MIN(side.count, baseline.count) < 2 || (settings->trial_budget && !look.look))
		return;
	row->by_gehan = side.short_misses.count || baseline.short_misses.count;
	MannWhitney test = row->by_gehan ? gehan(side.lifetimes, baseline.lifetimes, analysis->settings->test)
	                                 : compare_values(analysis, side.times, baseline.times, LOWER_IS_BETTER);
	row->claim.a12 = test.a12;
	claim_state_test(&row->claim, test.p, mann_whitney_least_p(side.count, baseline.count, settings->test),
	                 row->by_gehan ? NAN : two_sided(brunner_munzel(side.times, baseline.times)),
	                 look_share(schedule_of(settings), budget_is_spent(settings, side.cell, baseline.cell)));
	/* A trial that ended short is no miss. */
	if (!row->by_gehan)
		row->p_fisher = fisher_p(side.found, side.count, baseline.found, baseline.count);
	if (MIN(side.count, baseline.count) >= FEWEST_FOR_LOGRANK)
		row->p_logrank = logrank_p(side.lifetimes, baseline.lifetimes);
}

static void add_rows(Arena *arena, const Hunt *hunt, BugReport *report)
{
	const Analysis *analysis = hunt->analysis;
	const Scope *scope = hunt->scope;
	BugSide *sides = ARENA_NEW(arena, BugSide, scope->cells.count);
	NameList configs = analysis_paired_configs(arena, analysis);
	size_t found = 0;
	for (size_t i = 0; i < scope->cells.count; i++) {
		sides[i] = side_of(arena, *hunt, &scope->cells.at[i], NAN);
		found += names_find(configs, scope->cells.at[i].config) >= 0 ? sides[i].found : 0;
	}
	VEC_EACH (config, configs) {
		const Cell *cell = scope_cell(scope, *config);
		if (!cell)
			continue;
		BugRow plain = {.scope = scope,
		                .horizon_s = hunt->horizon_s,
		                .side = sides[cell - scope->cells.at],
		                .compared_s = NAN,
		                .speedup = NAN,
		                .p_logrank = NAN,
		                .p_fisher = NAN,
		                .claim = claim_new(*config, NULL, scope->target, METRIC_BUGS, 0)};
		plain.claim.bug = hunt->bug;
		size_t before = report->rows.count;
		VEC_EACH (pair, analysis->pairs) {
			const Cell *other = text_equal(pair->config, *config) ? scope_cell(scope, pair->baseline) : NULL;
			if (!other)
				continue;
			BugRow row = plain;
			row.claim.baseline = pair->baseline;
			row.claim.outcome.pair = (size_t)(pair - analysis->pairs.at);
			if (hunt->only_finders)
				row.claim.verdict = VERDICT_NOT_COMPARABLE;
			else if (found)
				test_against(arena, *hunt, &row, sides[other - scope->cells.at]);
			VEC_PUSH(arena, report->rows, row);
		}
		if (report->rows.count > before)
			continue;
		Hunt look = *hunt;
		if ((look.look = look_of(arena, hunt, cell, cell)))
			plain.side = side_of(arena, look, cell, NAN);
		VEC_PUSH(arena, report->rows, plain);
	}
}

static Hunt plan_hunt(const Analysis *analysis, const Scope *scope, bool put_back)
{
	Hunt hunt = {.analysis = analysis, .scope = scope, .horizon_s = analysis->settings->horizon_s};
	double longest = NAN;
	EACH (member, scope->members, scope->count) {
		hunt.labelled |= member_readable(member) && member->bugs->labelled;
		hunt.only_finders |= member->bugs->only_finders;
		if (takes_part(&hunt, member))
			longest = fmax(longest, member->end_s);
		if (member->bugs->only_finders)
			VEC_EACH (event, member->bugs->events)
				longest = fmax(longest, event->triggered_s);
	}
	hunt.horizon_s = known_or(hunt.horizon_s, analysis->settings->shortest_horizon ? scope->horizon_s : longest);
	hunt.put_back = put_back;
	return hunt;
}

static NameList bug_names(Arena *arena, const Hunt *hunt, BugReport *report)
{
	NameList names = {0};
	EACH (member, hunt->scope->members, hunt->scope->count) {
		const BugLog *log = member->bugs;
		bool tells = log->labelled == hunt->labelled &&
		             (log->labelled || (log->events.count && known(log->events.at[0].triggered_s)));
		if (!tells) {
			if (takes_part(hunt, member))
				VEC_PUSH(arena, report->unknown, member->trial->id);
			continue;
		}
		VEC_EACH (event, log->events) {
			VEC_PUSH(arena, names, event->name);
			if (event->crash && !known(event->triggered_s) && takes_part(hunt, member))
				VEC_PUSH(arena, report->unknown, arena_printf(arena, "%s (%s)", member->trial->id, event->name));
		}
	}
	names_sort(&names);
	return names;
}

static bool analyse(Arena *arena, const Analysis *analysis, bool put_back, BugReport *report, Error *error)
{
	*report = (BugReport){0};
	VEC_EACH (scope, analysis->scopes) {
		Hunt hunt = plan_hunt(analysis, scope, put_back);
		NameList names = bug_names(arena, &hunt, report);
		if (names.count && !known(hunt.horizon_s))
			return error_set(
			    error,
			    "the trials of %s record no duration, so a miss cannot be censored; say how long they ran with --hours",
			    scope->target);
		report->labelled |= hunt.labelled;
		report->only_finders |= hunt.only_finders;
		VEC_EACH (name, names) {
			hunt.bug = *name;
			add_rows(arena, &hunt, report);
		}
	}
	CLAIMS_DECIDE(analysis->settings, report->rows);
	VEC_EACH (row, report->rows) {
		row->claim.caveats |= row->claim.outcome.cannot_reject ? BIT(CAVEAT_CANNOT_REJECT) : 0;
	}
	size_t unnamed = 0;
	VEC_EACH (member, analysis->members)
		unnamed += member->bugs->unnamed;
	if (!report->rows.count && report->labelled)
		return error_set(error, "no trial found a bug%s",
		                 unnamed ? arena_printf(arena, "; of their saved crashes, %zu did not reproduce", unnamed)
		                         : "");
	return report->rows.count ||
	       error_set(error, "no trial records a bug or the time of a crash; that takes AFL's crashes/ or plot_data, "
	                        "Magma's results, a table with a bug column, or --value time");
}

bool bugs_analyse(Arena *arena, const Analysis *analysis, BugReport *report, Error *error)
{
	if (!analyse(arena, analysis, false, report, error))
		return false;
	unsigned caveats = 0;
	VEC_EACH (row, report->rows)
		caveats |= row->claim.caveats;
	BugReport restored;
	if (!(caveats & BIT(CAVEAT_TRIALS_LEFT_OUT)) || !analyse(arena, analysis, true, &restored, NULL))
		return true;
	for (size_t i = 0; i < MIN(report->rows.count, restored.rows.count); i++) {
		BugRow *row = &report->rows.at[i];
		row->claim.put_back_verdict = restored.rows.at[i].claim.verdict;
		row->claim.caveats |= row->claim.put_back_verdict != row->claim.verdict ? BIT(CAVEAT_RESTS_ON_LEFT_OUT) : 0;
	}
	return true;
}

const Crash *analysis_bug_crash(const Analysis *analysis, const char *target, const char *bug)
{
	const Scope *scope = analysis_scope(analysis, target);
	const Crash *smallest = NULL;
	if (!scope)
		return NULL;
	EACH (member, scope->members, scope->count) {
		const BugEvent *event = bug_log_find(member->bugs, bug);
		if (event && event->crash && (!smallest || event->crash->input_size < smallest->input_size))
			smallest = event->crash;
	}
	return smallest;
}
