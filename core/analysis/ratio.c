#include "core/analysis/ratio.h"

#include "core/stats/bootstrap.h"

Ratio ratio_of(const Analysis *analysis, const Comparison *comparison)
{
	const Settings *settings = analysis->settings;
	const Metric *metric = &metrics[comparison->reading.metric];
	const Sample *above = metric->is_time ? &comparison->baseline.sample : &comparison->config.sample;
	const Sample *below = metric->is_time ? &comparison->config.sample : &comparison->baseline.sample;
	Ratio ratio = {NAN, {NAN, NAN}, metric->is_rare_count || settings->center == CENTER_MEAN, NULL};
	Center center = ratio.of_means ? CENTER_MEAN : CENTER_MEDIAN;
	double divisor = description_center(below->about, center);
	if (comparison->claim.verdict == VERDICT_NOT_COMPARABLE || divisor == 0) {
		ratio.lack = divisor == 0 ? "the ratio would divide by 0" : "the units differ";
		return ratio;
	}
	if (comparison_censored(comparison, center)) {
		ratio.lack = "too many trials never got there, so a side's time is only a lower bound";
		return ratio;
	}
	ratio.value = description_center(above->about, center) / divisor;
	if (claim_tested(&comparison->claim))
		ratio.interval =
		    bootstrap_ratio(analysis->cache, above->values, below->values, ratio.of_means, settings->alpha);
	return ratio;
}
