#include "core/analysis/curves.h"

#include "core/analysis/metrics.h"

double member_coverage_at(const Member *member, const void *time_s)
{
	return member->coverage ? series_value_at(member->coverage->curve.series, *(const double *)time_s) : NAN;
}

double member_coverage_after(const Member *member, const void *executions)
{
	const Trial *trial = member->trial;
	double count = *(const double *)executions;
	if (!member->coverage || count > trial->executions)
		return NAN;
	double value = member_coverage_at_executions(member, count);
	/* Flat before the first row, as it is over time. */
	return known(value) || !known(trial->execs_per_s) ? value : series_value_at(member->coverage->curve.series, 0);
}

double member_progress(const Member *member, const void *reading)
{
	const Reading *at = reading;
	const Trial *trial = member->trial;
	switch (at->metric) {
	case METRIC_CORPUS:
		return series_value_at(trial->corpus.series, at->horizon_s);
	case METRIC_CRASHES:
		return series_value_at(trial->crashes.series, at->horizon_s);
	case METRIC_EXECS:
		return trial->pace.rows ? pace_value_at(&trial->pace, at->horizon_s) : NAN;
	case METRIC_BUGS:
		return member_reading(member, at);
	default:
		return member_coverage_at(member, &at->horizon_s);
	}
}
