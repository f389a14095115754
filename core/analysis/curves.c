#include "core/analysis/curves.h"

#include "core/analysis/metrics.h"

double member_coverage_at(const Member *member, const void *time_s)
{
	return member->coverage ? series_drawn_at(member->coverage->curve.series, *(const double *)time_s) : NAN;
}

double member_coverage_after(const Member *member, const void *executions)
{
	double count = *(const double *)executions;
	return count > member->trial->executions ? NAN : member_coverage_at_executions(member, count);
}

double member_progress(const Member *member, const void *reading)
{
	const MetricPoint *at = reading;
	const Metric *metric = &metrics[at->metric];
	return metric->progress ? metric->progress(member, at) : member_coverage_at(member, &at->horizon_s);
}

double member_rate_at(const Member *member, double time_s, double window_s)
{
	const Pace *pace = &member->trial->pace;
	double to_s = fmin(fmax(time_s, window_s), pace_end_s(pace)), from_s = fmax(to_s - window_s, 0);
	return pace->rows && to_s > from_s ? (pace_value_at(pace, to_s) - pace_value_at(pace, from_s)) / (to_s - from_s)
	                                   : NAN;
}

double member_running_rate(const Member *member, double time_s, double window_s)
{
	if (time_s > member->end_s + window_s || member->trial->setup.has_no_clock)
		return NAN;
	return member_rate_at(member, time_s, window_s);
}
