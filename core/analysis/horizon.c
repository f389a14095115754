#include "core/analysis/horizon.h"

#include "core/analysis/budget.h"
#include "core/analysis/sample.h"

/* The context says whether trials that still run count. */
static double counted_end(const Member *member, const void *with_running)
{
	return member->standing == STANDING_EXCLUDED || (member->trial->running && !*(const bool *)with_running)
	           ? NAN
	           : member->end_s;
}

double cell_median_end(const Cell *cell)
{
	return cell_describe(cell, (Selection){.put_back = true}, counted_end, &(bool){true}).median;
}

static void settle_ends(Analysis *analysis, Scope *scope)
{
	const Settings *settings = analysis->settings;
	double latest = NAN;
	size_t open = 0;
	EACH (member, scope->members, scope->count) {
		const Trial *trial = member->trial;
		member->end_s = !member_readable(member)            ? NAN
		                : settings->preset.ends_at_last_row ? known_or(trial->last_row_s, trial->end_s)
		                                                    : trial->end_s;
		if (member_included(member))
			latest = fmax(latest, member->end_s);
	}
	EACH (member, scope->members, scope->count)
		if (member->trial->open_ended && !member->trial->running && member_readable(member) &&
		    !settings->preset.ends_at_last_row) {
			member->end_s = fmax(member->end_s, known_or(settings->horizon_s, latest));
			open++;
		}
	if (open)
		notice_add(&analysis->arena, &analysis->notices, SEVERITY_NOTE,
		           "%s: %zu trial%s with no recorded end, taken to last until %s, %s", scope->target, open,
		           plural(open), number_duration(&analysis->arena, known_or(settings->horizon_s, latest)),
		           known(settings->horizon_s) ? "as --hours says"
		                                      : "the target's latest row; --hours gives the true length");
}

/* The median, but always a length that some trial ran: between two unlike ones, the shorter is short. */
static double usual_end(const Cell *cell, bool with_running)
{
	Arena arena = {0};
	Sample ends = cell_sample(&arena, cell, (Selection){.put_back = true}, counted_end, &with_running);
	size_t count = ends.values.count;
	double end_s = count ? ends.values.at[(count - 1) / 2] : NAN;
	if (end_s < SHORT_SHARE * ends.about.median)
		end_s = ends.values.at[count / 2];
	arena_free(&arena);
	return end_s;
}

static double lower_median_end(const Scope *scope, bool with_running)
{
	double *ends = NEW(double, scope->cells.count);
	for (size_t i = 0; i < scope->cells.count; i++)
		ends[i] = usual_end(&scope->cells.at[i], with_running);
	Sorted sorted = sort_values(ends, scope->cells.count);
	/* A config that died at its start does not set the length. */
	while (sorted.count && sorted.at[0] < 0.02 * sorted.at[sorted.count - 1])
		sorted = (Sorted){sorted.at + 1, sorted.count - 1};
	double length = sorted.count ? sorted.at[(sorted.count - 1) / 2] : NAN;
	free(ends);
	return length;
}

/* The plan's, once a trial has run that long. Else trials that run count only while they are ahead of those that ended.
 */
static double usual_length(const Scope *scope)
{
	double planned_s = NAN;
	bool any_running = false;
	EACH (member, scope->members, scope->count) {
		const Trial *trial = member->trial;
		any_running |= trial->running;
		if (trial->run_record && trial->run_record->state == RUN_FINISHED && member_included(member))
			planned_s = fmin(planned_s, trial->plan->duration_s);
	}
	return known_or(planned_s, fmax(lower_median_end(scope, true), any_running ? lower_median_end(scope, false) : NAN));
}

static bool ended_short(const Scope *scope, const Member *member)
{
	/* It would cut the horizon of the finished ones, and take part in a look before its time. */
	if (member->trial->running && member->trial->plan && scope->length_s == member->trial->plan->duration_s)
		return true;
	if (known(scope->budget))
		return member->trial->executions < SHORT_SHARE * scope->budget;
	return !member_spent_budget(member) && member->end_s < SHORT_SHARE * scope->length_s;
}

const char *short_words(Arena *arena, const Member *member)
{
	const Scope *scope = member->cell->scope;
	if (member->trial->running && !known(scope->budget))
		return arena_printf(arena, "has run for %s of %s", number_duration(arena, member->end_s),
		                    number_duration(arena, scope->length_s));
	if (known(scope->budget))
		return arena_printf(arena, "ended at %s of %s executions", number_round(arena, member->trial->executions),
		                    number_round(arena, scope->budget));
	return arena_printf(arena, "ended at %s of %s", number_duration(arena, member->end_s),
	                    number_duration(arena, scope->length_s));
}

void horizon_settle(Analysis *analysis, Scope *scope)
{
	const Settings *settings = analysis->settings;
	Arena *arena = &analysis->arena;
	settle_ends(analysis, scope);
	budget_settle(analysis, scope);
	bool none_short = settings->shortest_horizon || settings->preset.has_no_short;
	scope->length_s = known(settings->horizon_s) ? settings->horizon_s : usual_length(scope);
	double earliest = NAN;
	EACH (member, scope->members, scope->count) {
		member->is_short = !none_short && ended_short(scope, member);
		if (!member_included(member))
			continue;
		if (!member->is_short) {
			earliest = fmin(earliest, member->end_s);
		} else if (settings->short_policy == SHORT_DROP) {
			member->standing = STANDING_SHORT;
			member->reason =
			    arena_printf(arena, "%s: %s", member->trial->running ? "running" : "short", short_words(arena, member));
		}
	}
	scope->horizon_s = none_short ? fmin(settings->horizon_s, earliest) : known_or(settings->horizon_s, earliest);
}
