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

void reported_bugs_check_depth(Campaign *campaign, const Settings *settings)
{
	int other = 0;
	bool used = false;
	VEC_EACH (trial, campaign->trials) {
		used |= trial->bugs.depth == settings->depth;
		other = trial->bugs.depth && trial->bugs.depth != settings->depth ? trial->bugs.depth : other;
	}
	if (other && settings_given(settings, SETTING_DEPTH, NULL))
		notice_add(
		    &campaign->arena, &campaign->notices, SEVERITY_WARNING,
		    "--depth has no effect on crashes that were replayed with a depth of %d; give it to `fuzzstat crashes`",
		    other);
	else if (!used && settings->depth != USUAL_DEPTH)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
		           "--depth has no effect, since no bug here is named by its stack");
}
