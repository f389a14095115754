#include "core/analysis/curves.h"

#include "core/analysis/metrics.h"

/* Before its first row, a curve is unknown. */
static double drawn_value(Series series, double time_s)
{
	return series.count && time_s >= series.points[0].x ? series_value_at(series, time_s) : NAN;
}

double member_coverage_at(const Member *member, const void *time_s)
{
	return member->coverage ? drawn_value(member->coverage->curve.series, *(const double *)time_s) : NAN;
}

double member_coverage_after(const Member *member, const void *executions)
{
	double count = *(const double *)executions;
	return count > member->trial->executions ? NAN : member_coverage_at_executions(member, count);
}

double member_progress(const Member *member, const void *reading)
{
	const MetricPoint *at = reading;
	const Trial *trial = member->trial;
	switch (at->metric) {
	case METRIC_CORPUS:
		return drawn_value(trial->corpus.series, at->horizon_s);
	case METRIC_CRASHES:
		return drawn_value(trial->crashes.series, at->horizon_s);
	case METRIC_EXECS:
		return trial->pace.rows ? pace_value_at(&trial->pace, at->horizon_s) : NAN;
	case METRIC_GAIN:
		return member_coverage_at(member, &at->horizon_s) - member->cell->seed_coverage;
	case METRIC_BUGS:
		return member_reading(member, at);
	default:
		return member_coverage_at(member, &at->horizon_s);
	}
}

double member_rate_at(const Member *member, double time_s, double window_s)
{
	const Pace *pace = &member->trial->pace;
	double to_s = fmin(fmax(time_s, window_s), pace_end_s(pace)), from_s = fmax(to_s - window_s, 0);
	return pace->rows && to_s > from_s ? (pace_value_at(pace, to_s) - pace_value_at(pace, from_s)) / (to_s - from_s)
	                                   : NAN;
}
