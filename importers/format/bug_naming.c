#include "importers/format/bug_naming.h"

#include "importers/source/regex.h"

#define OPTION "--ignore-frames"

bool bug_naming_check(const Settings *settings, Error *error)
{
	const char *pattern = settings_given(settings, SETTING_IGNORE_FRAMES, NULL);
	Regex *regex = pattern ? regex_new(pattern, false, OPTION, error) : NULL;
	bool valid = regex || !pattern;
	regex_free(regex);
	return valid;
}

const char *bug_name_under(Arena *arena, const Settings *settings, const Crash *crash)
{
	const char *pattern = settings_given(settings, SETTING_IGNORE_FRAMES, NULL);
	Regex *regex = pattern && *pattern ? regex_new(pattern, false, OPTION, NULL) : NULL;
	Crash kept = {crash->kind};
	VEC_EACH (frame, crash->stack)
		if (!regex || !regex_search(regex, frame->function))
			VEC_PUSH(NULL, kept.stack, *frame);
	const char *name = crash_bug_name(arena, &kept, settings->depth);
	free(kept.stack.at);
	regex_free(regex);
	return name;
}
