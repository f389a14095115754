#include "core/assemble/reported_bugs.h"

static bool has_unnamed_crash(const Trial *trial)
{
	const BugEvent *first = bug_log_find(&trial->bugs, FIRST_CRASH);
	return trial->reported.unnamed || (first && !isinf(first->triggered_s) && !trial->reported.events.count);
}

void reported_bugs_adopt(Campaign *campaign, Trial *trials, size_t count)
{
	bool any_named = false;
	EACH (trial, trials, count) {
		if (trial->bugs.labelled || trial->bug_timings.count)
			return;
		any_named |= trial->reported.events.count > 0;
	}
	if (!any_named)
		return;
	NameList unnamed = {0};
	EACH (trial, trials, count)
		if (has_unnamed_crash(trial))
			VEC_PUSH(&campaign->arena, unnamed, trial->id);
	if (unnamed.count) {
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "%s: some crashes have a stack, but not all those of %s, so only first crashes are compared; "
		           "`fuzzstat crashes` names the bugs",
		           trials->label[ROLE_TARGET], names_in_words(&campaign->arena, unnamed, 3));
		return;
	}
	EACH (trial, trials, count)
		if (trial->reported.depth || trial->bugs.events.count) {
			trial->bugs = trial->reported;
			trial->bugs.labelled = true;
		}
}

#define NAMES_ARE_STORED \
	"%s has no effect on crashes that were replayed with a depth of %d; give it to `fuzzstat crashes`"

/* Where no bug has a stack, as on a night without crashes, the options change no number. */
static bool check_settings(Campaign *campaign, const Settings *settings, Error *error)
{
	const BugLog *stored = NULL;
	bool has_stacks = false, has_other_depth = false;
	VEC_EACH (trial, campaign->trials) {
		has_stacks |= trial->bugs.depth > 0;
		stored = trial->bugs.naming != NAMED_NOW ? &trial->bugs : stored;
		has_other_depth |= trial->bugs.depth && trial->bugs.depth != settings->depth;
	}
	bool ignores = settings_given(settings, SETTING_IGNORE_FRAMES, NULL);
	const char *option = ignores ? "--ignore-frames" : "--depth";
	if (stored && settings_typed(settings, SETTING_IGNORE_FRAMES, NULL))
		return error_set(error, NAMES_ARE_STORED, "--ignore-frames", stored->depth);
	if (stored && has_other_depth && settings_typed(settings, SETTING_DEPTH, NULL))
		return error_set(error, NAMES_ARE_STORED, "--depth", stored->depth);
	if (stored && (ignores || (has_other_depth && settings_given(settings, SETTING_DEPTH, NULL))))
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING, NAMES_ARE_STORED, option, stored->depth);
	else if (!has_stacks && (ignores || settings->depth != USUAL_DEPTH))
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
		           "%s has no effect, since no bug here is named by its stack", option);
	return true;
}

/* By its stacks if `depth` is above 0, else by --rename. Bugs that come to share a name are one. */
static void name_anew(Arena *arena, const Settings *settings, BugLog *log, int depth)
{
	BugLog old = *log;
	log->events.at = NULL;
	log->events.count = log->events.capacity = 0;
	log->index = NULL;
	log->depth = depth ? depth : log->depth;
	VEC_EACH (event, old.events) {
		BugEvent named = *event;
		named.name = depth && event->crash ? crash_bug_name(arena, event->crash, depth)
		                                   : settings_printed_name(settings, event->name);
		bug_log_add(arena, log, named);
	}
}

/* Alone, a table of an earlier release keeps the names that its user knows. Beside others, one bug must have one name.
 */
static void regroup_earlier(Campaign *campaign, const Settings *settings)
{
	int depth = 0;
	size_t regrouped = 0;
	VEC_EACH (trial, campaign->trials)
		depth = trial->bugs.naming != NAMED_EARLIER && trial->bugs.depth ? trial->bugs.depth : depth;
	VEC_EACH (trial, campaign->trials)
		if (depth && trial->bugs.naming == NAMED_EARLIER) {
			name_anew(&campaign->arena, settings, &trial->bugs, depth);
			regrouped++;
		}
	if (regrouped)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "the bugs of %zu trial%s were named by an earlier release, and are regrouped from their stacks to "
		           "match the others",
		           regrouped, plural(regrouped));
}

bool bug_names_settle(Campaign *campaign, const Settings *settings, Error *error)
{
	if (!check_settings(campaign, settings, error))
		return false;
	regroup_earlier(campaign, settings);
	return true;
}

void bug_names_rename(Campaign *campaign, const Settings *settings)
{
	bool renames = false;
	VEC_EACH (entry, settings->entries)
		renames |= entry->id == SETTING_RENAME;
	VEC_EACH (trial, campaign->trials)
		if (renames && trial->bugs.labelled)
			name_anew(&campaign->arena, settings, &trial->bugs, 0);
}
