#include "core/analysis/budget.h"

static bool counts(const Member *member)
{
	return member->standing < STANDING_EXCLUDED;
}

static double stated_budget(const Trial *trial)
{
	const char *each = setup_fact(&trial->setup, FACT_BUDGET), *instances = setup_fact(&trial->setup, FACT_INSTANCES);
	double budget = each ? strtod(each, NULL) * (instances ? strtod(instances, NULL) : 1) : NAN;
	return budget > 0 ? budget : NAN;
}

/* A log does not hold -runs. But only a budget stops most trials at the very same count, and at unlike times. */
static double evident_budget(const Scope *scope)
{
	double most = NAN;
	EACH (member, scope->members, scope->count)
		most = counts(member) ? fmax(most, member->trial->executions) : most;
	size_t trials = 0, at_most = 0;
	Extent ends = no_extent();
	EACH (member, scope->members, scope->count) {
		trials += counts(member);
		if (counts(member) && member->trial->executions == most) {
			at_most++;
			extent_add(&ends, member->end_s);
		}
	}
	return most > 0 && at_most >= 3 && 2 * at_most > trials && ends.low < SHORT_SHARE * ends.high ? most : NAN;
}

/* Where a config never got to its budget, it was the clock that stopped the trials. */
static double common_budget(const Scope *scope)
{
	double least = NAN;
	VEC_EACH (cell, scope->cells) {
		bool any = false, spent = false;
		EACH (member, cell->members, cell->count) {
			if (!counts(member))
				continue;
			if (!known(member->budget))
				return NAN;
			any = true;
			spent |= member_spent_budget(member);
			least = fmin(least, member->budget);
		}
		if (any && !spent)
			return NAN;
	}
	return least;
}

void budget_settle(Analysis *analysis, Scope *scope)
{
	const Settings *settings = analysis->settings;
	double evident = evident_budget(scope);
	EACH (member, scope->members, scope->count)
		member->budget = settings->preset.ends_at_last_row ? NAN : known_or(stated_budget(member->trial), evident);
	scope->budget = known(settings->horizon_s) || settings->shortest_horizon ? NAN : common_budget(scope);
	if (known(scope->budget))
		notice_add(&analysis->arena, &analysis->notices, SEVERITY_NOTE,
		           "%s: the trials ran on a budget of %s executions; final-at-execs compares them there, and the other "
		           "metrics at the earliest end",
		           scope->target, number_round(&analysis->arena, scope->budget));
}

double budget_executions(const Scope *scope)
{
	double executions = scope->budget;
	EACH (member, scope->members, scope->count)
		if (member_included(member) && !member->is_short)
			executions = fmin(executions, member->trial->executions);
	return executions;
}
