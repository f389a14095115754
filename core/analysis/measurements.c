#include "core/analysis/measurements.h"

#include "core/analysis/metrics.h"

/* The number of its trials that have that measurement, if it is neutral. */
static size_t count_neutral(const Scope *scope, const char *name, Preference *preference)
{
	size_t count = 0;
	EACH (member, scope->members, scope->count) {
		const Coverage *coverage = trial_coverage(member->trial, name);
		count += coverage && coverage->neutral;
		*preference = coverage ? MAX(*preference, coverage->preference) : *preference;
	}
	return count;
}

/* A report of coverage that lies in a few trials' folders was not taken for this comparison. */
static bool is_meant(const Scope *scope, const char *name, size_t count)
{
	EACH (member, scope->members, scope->count) {
		const Coverage *coverage = trial_coverage(member->trial, name);
		if (coverage && !coverage->is_report)
			return true;
	}
	return 2 * count > scope->count;
}

/* The one that most trials have; then the one that its producer prefers. */
static const char *neutral_measurement(const Analysis *analysis, const Scope *scope)
{
	const char *best = NULL;
	size_t highest = 0;
	VEC_EACH (name, analysis->campaign->measurements) {
		Preference preference = PREFER_NONE;
		size_t count = count_neutral(scope, *name, &preference),
		       score = 8 * count + 2 * (size_t)preference + text_equal(*name, analysis->measurement);
		if (count && score > highest && is_meant(scope, *name, count)) {
			highest = score;
			best = *name;
		}
	}
	return best;
}

static bool compares_coverage(const Settings *settings)
{
	EACH (metric, settings->metrics.at, settings->metrics.count)
		if (metrics[*metric].of_coverage)
			return true;
	return false;
}

void measurement_settle(Analysis *analysis, Scope *scope)
{
	const char *neutral =
	    settings_given(analysis->settings, SETTING_MEASUREMENT, NULL) ? NULL : neutral_measurement(analysis, scope);
	scope->measurement = neutral ? neutral : analysis->measurement;
	if (!compares_coverage(analysis->settings) || !count_neutral(scope, scope->measurement, &(Preference){0}))
		return;
	Arena *arena = &analysis->arena;
	NameList lacking = {0};
	EACH (member, scope->members, scope->count) {
		if (!member_included(member) || trial_coverage(member->trial, scope->measurement))
			continue;
		member->standing = STANDING_UNMEASURED;
		if (member->trial->running) {
			member->reason = "running: it is measured when it ends";
			continue;
		}
		member->reason = arena_printf(arena, "unmeasured: it lacks the measurement '%s', which `fuzzstat measure` adds",
		                              scope->measurement);
		VEC_PUSH(arena, lacking, member->trial->id);
	}
	if (lacking.count)
		notice_add(arena, &analysis->notices, SEVERITY_WARNING,
		           "%s: %zu trial%s left out for want of the measurement '%s': %s. `fuzzstat measure -o FILE SOURCE -- "
		           "BINARY` "
		           "measures all, and --measurement " OWN_MEASUREMENT " compares the fuzzers' own counts",
		           scope->target, lacking.count, lacking.count == 1 ? " is" : "s are", scope->measurement,
		           names_in_words(arena, lacking, 3));
}
