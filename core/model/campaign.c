#include "core/model/campaign.h"

const Coverage *trial_coverage(const Trial *trial, const char *measurement)
{
	VEC_EACH (coverage, trial->coverages)
		if (text_equal(coverage->measurement, measurement))
			return coverage;
	return NULL;
}

double curve_at(const Curve *curve, double horizon_s, double end_s)
{
	if (curve->series.count)
		return series_row_at(curve->series, known_or(horizon_s, INFINITY));
	return horizon_s < 0.95 * end_s ? NAN : curve->at_end;
}

void campaign_free(Campaign *campaign)
{
	if (campaign)
		arena_free(&campaign->arena);
	free(campaign);
}
