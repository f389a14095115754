#include "core/analysis/bugs.h"

#include "core/analysis/caveats.h"
#include "core/stats/fisher.h"

enum { FEWEST_FOR_LOGRANK = 10 };

/* One bug on one target. */
typedef struct Hunt {
	const Analysis *analysis;
	const Scope *scope;
	const char *bug;
	bool labelled, put_back;
	double horizon_s;
	double full_length_s; /* a miss that ends before 95% of this is short */
} Hunt;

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

static BugSide side_of(Arena *arena, const Hunt *hunt, const Cell *cell)
{
	Sample sample = cell_sample(arena, cell, (Selection){.put_back = true}, triggered_at, hunt);
	BugSide side = {.cell = cell, .count = sample.values.count, .reached = count_reached(hunt, &sample)};
	bool keep_short = hunt->put_back || hunt->analysis->settings->short_policy == SHORT_CARRY;
	double *times = ARENA_NEW(arena, double, side.count);
	for (size_t i = 0; i < side.count; i++) {
		Observation seen = sample.observations[i];
		const Trial *trial = seen.member->trial;
		double watched_s = trial->setup.logs_no_end ? trial->last_row_s : seen.member->end_s;
		bool found = isfinite(seen.value),
		     dropped = !found && !keep_short && watched_s < SHORT_SHARE * hunt->full_length_s;
		VEC_PUSH(arena, side.lifetimes, (Lifetime){found ? seen.value : fmin(watched_s, hunt->horizon_s), found});
		times[i] = dropped ? NAN : fmin(seen.value, hunt->horizon_s);
		side.found += found;
		if (dropped)
			VEC_PUSH(arena, side.short_misses, seen.member);
	}
	lifetimes_sort(&side.lifetimes);
	side.times = sort_values(times, side.count);
	side.survival = kaplan_meier(arena, side.lifetimes);
	side.mean_s = describe(side.times).mean;
	side.median_s = survival_median(side.survival);
	side.rmst_s = side.count ? series_area(side.survival, hunt->horizon_s) : NAN;
	return side;
}

static bool lacks_trials(const BugSide *side)
{
	EACH (member, side->cell->members, side->cell->count)
		if (member->standing >= STANDING_EXCLUDED)
			return true;
	return side->short_misses.count > 0;
}

static void test_against(const Analysis *analysis, BugRow *row, const BugSide *baseline)
{
	const BugSide *side = &row->side;
	MannWhitney test = compare_values(analysis, side->times, baseline->times, LOWER_IS_BETTER);
	row->speedup = side->mean_s > 0 ? baseline->mean_s / side->mean_s : NAN;
	row->verdict = VERDICT_TOO_FEW;
	row->caveats =
	    general_caveats(analysis) | (lacks_trials(side) || lacks_trials(baseline) ? BIT(CAVEAT_TRIALS_LEFT_OUT) : 0);
	if (!known(test.p))
		return;
	row->a12 = test.a12;
	row->outcome.p = test.p;
	row->outcome.least_p = mann_whitney_least_p(side->times.count, baseline->times.count, analysis->settings->test);
	row->p_fisher = fisher_p(side->found, side->times.count, baseline->found, baseline->times.count);
	if (MIN(side->count, baseline->count) >= FEWEST_FOR_LOGRANK)
		row->p_logrank = logrank_p(side->lifetimes, baseline->lifetimes);
}

static void add_rows(Arena *arena, const Hunt *hunt, BugReport *report)
{
	const Analysis *analysis = hunt->analysis;
	const Scope *scope = hunt->scope;
	BugSide *sides = ARENA_NEW(arena, BugSide, scope->cells.count);
	size_t found = 0;
	for (size_t i = 0; i < scope->cells.count; i++) {
		sides[i] = side_of(arena, hunt, &scope->cells.at[i]);
		found += sides[i].found;
	}
	VEC_EACH (config, analysis->configs) {
		const Cell *cell = scope_cell(scope, *config);
		if (!cell)
			continue;
		BugRow plain = {.scope = scope,
		                .bug = hunt->bug,
		                .horizon_s = hunt->horizon_s,
		                .side = sides[cell - scope->cells.at],
		                .speedup = NAN,
		                .a12 = NAN,
		                .p_logrank = NAN,
		                .p_fisher = NAN,
		                .outcome = {.p = NAN},
		                .verdict = VERDICT_NONE};
		size_t before = report->rows.count;
		VEC_EACH (pair, analysis->pairs) {
			const Cell *other = text_equal(pair->config, *config) ? scope_cell(scope, pair->baseline) : NULL;
			if (!other)
				continue;
			BugRow row = plain;
			row.baseline = pair->baseline;
			row.outcome.pair = (size_t)(pair - analysis->pairs.at);
			if (found)
				test_against(analysis, &row, &sides[other - scope->cells.at]);
			VEC_PUSH(arena, report->rows, row);
		}
		if (report->rows.count == before)
			VEC_PUSH(arena, report->rows, plain);
	}
}

static Hunt plan_hunt(const Analysis *analysis, const Scope *scope, bool put_back)
{
	Hunt hunt = {.analysis = analysis, .scope = scope, .horizon_s = analysis->settings->horizon_s};
	double longest = NAN;
	size_t trials = 0, of_usual_length = 0;
	EACH (member, scope->members, scope->count) {
		hunt.labelled |= member_readable(member) && member->bugs->labelled;
		if (!takes_part(&hunt, member))
			continue;
		longest = fmax(longest, member->end_s);
		trials++;
		of_usual_length += fabs(member->end_s / scope->length_s - 1) <= 1 - SHORT_SHARE;
	}
	hunt.horizon_s = known_or(hunt.horizon_s, analysis->settings->shortest_horizon ? scope->horizon_s : longest);
	/* Where trials ran for a set time, one that ran over must not make all the others short. */
	hunt.full_length_s = 2 * of_usual_length > trials ? fmin(scope->length_s, hunt.horizon_s) : hunt.horizon_s;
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
		if (tells)
			VEC_EACH (event, log->events)
				VEC_PUSH(arena, names, event->name);
		else if (takes_part(hunt, member))
			VEC_PUSH(arena, report->unknown, member->trial->id);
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
		VEC_EACH (name, names) {
			hunt.bug = *name;
			add_rows(arena, &hunt, report);
		}
	}
	FAMILY_CORRECT(analysis->settings, report->rows);
	VEC_EACH (row, report->rows) {
		if (known(row->outcome.p))
			row->verdict = verdict_of(row->a12, row->outcome.p, row->outcome.p_adjusted, analysis->settings->alpha,
			                          LOWER_IS_BETTER);
		row->put_back_verdict = row->verdict;
		row->caveats |= row->outcome.cannot_reject ? BIT(CAVEAT_CANNOT_REJECT) : 0;
	}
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
		caveats |= row->caveats;
	BugReport restored;
	if (!(caveats & BIT(CAVEAT_TRIALS_LEFT_OUT)) || !analyse(arena, analysis, true, &restored, NULL))
		return true;
	for (size_t i = 0; i < MIN(report->rows.count, restored.rows.count); i++) {
		BugRow *row = &report->rows.at[i];
		row->put_back_verdict = restored.rows.at[i].verdict;
		row->caveats |= row->put_back_verdict != row->verdict ? BIT(CAVEAT_RESTS_ON_LEFT_OUT) : 0;
	}
	return true;
}

const char *bug_subject(Arena *arena, const BugRow *row)
{
	return text_equal(row->bug, FIRST_CRASH) ? row->scope->target
	                                         : arena_printf(arena, "%s %s", row->scope->target, row->bug);
}
