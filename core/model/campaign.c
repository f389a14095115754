#include "core/model/campaign.h"

#include "core/base/shell.h"

const Coverage *trial_coverage(const Trial *trial, const char *measurement)
{
	VEC_EACH (coverage, trial->coverages)
		if (text_equal(coverage->measurement, measurement))
			return coverage;
	return NULL;
}

const BugLog *trial_bugs(const Trial *trial, const char *measurement)
{
	VEC_EACH (timing, trial->bug_timings)
		if (text_equal(timing->measurement, measurement))
			return &timing->log;
	return &trial->bugs;
}

double curve_at(const Curve *curve, double horizon_s, double end_s)
{
	bool before_end = horizon_s < 0.95 * end_s;
	if (!curve->series.count || (curve->cut_s > 0 && horizon_s > curve->cut_s))
		return before_end ? NAN : curve->at_end;
	double in_rows = series_row_at(curve->series, known_or(horizon_s, INFINITY));
	return curve->falls_short && !before_end ? fmax(in_rows, curve->at_end) : in_rows;
}

const char *mapping_words(Arena *arena, const Mapping *mapping)
{
	NameList words = {0};
	VEC_EACH (option, mapping->options)
		VEC_PUSH(arena, words,
		         arena_printf(arena, "--%s %s", setting_specs[option->id].name,
		                      shell_word(arena, setting_argument(arena, option))));
	return words.count ? names_join(arena, words, " ") : "as the files name it";
}

const char *mapping_counts(Arena *arena, const Mapping *mapping)
{
	return arena_printf(arena, "%zu config%s, %zu target%s, %zu trial%s", mapping->configs, plural(mapping->configs),
	                    mapping->targets, plural(mapping->targets), mapping->trials, plural(mapping->trials));
}

void campaign_free(Campaign *campaign)
{
	if (campaign)
		arena_free(&campaign->arena);
	free(campaign);
}
