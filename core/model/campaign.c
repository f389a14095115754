#include "core/model/campaign.h"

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
	return mapping->options.count ? options_words(arena, mapping->options) : "as the files name it";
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

const char *campaign_counts(Arena *arena, const Campaign *campaign)
{
	return mapping_counts(arena, &(Mapping){.configs = campaign->configs.count,
	                                        .targets = campaign->targets.count,
	                                        .trials = campaign->trials.count});
}

const Variant *campaign_variant(const Campaign *campaign, const char *config)
{
	long place = campaign->variants ? names_search(campaign->configs, config) : -1;
	return place < 0 ? NULL : campaign->variants[place];
}

Trial trial_unknown(void)
{
	const Curve none = {.at_end = NAN};
	return (Trial){.corpus = none,
	               .crashes = none,
	               .bug_count = none,
	               .hangs = none,
	               .stability_pct = NAN,
	               .cost = COST_UNKNOWN,
	               .end_s = NAN,
	               .last_row_s = NAN,
	               .executions = NAN,
	               .execs_per_s = NAN,
	               .execs_as_written = NAN,
	               .plateau_s = NAN,
	               .map_size = NAN};
}
