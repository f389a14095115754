#include "core/analysis/metrics.h"

static Series coverage_series(const Member *member)
{
	return member->coverage ? member->coverage->curve.series : (Series){0};
}

static double interpolated(const Member *member, double time_s)
{
	Series series = coverage_series(member);
	series.rule = RULE_LINE;
	return series_value_at(series, time_s);
}

static double final_coverage(const Member *member, const MetricPoint *reading)
{
	if (reading->preset.grid_points && coverage_series(member).count)
		return interpolated(member, reading->horizon_s);
	return member->coverage ? curve_at(&member->coverage->curve, reading->horizon_s, member->end_s) : NAN;
}

static double area(const Member *member, const MetricPoint *reading)
{
	int points = reading->preset.grid_points;
	if (!points)
		return series_area(coverage_series(member), reading->horizon_s) / 3600;
	double step = reading->horizon_s / (points - 1);
	double sum = (interpolated(member, 0) + interpolated(member, reading->horizon_s)) / 2;
	for (int i = 1; i < points - 1; i++)
		sum += interpolated(member, i * step);
	return sum * step / 3600;
}

static double execution_rate(const Member *member, const MetricPoint *reading)
{
	return reading->preset.rate_as_written ? member->trial->execs_as_written : member->trial->execs_per_s;
}

static double corpus(const Member *member, const MetricPoint *reading)
{
	return curve_at(&member->trial->corpus, reading->horizon_s, member->end_s);
}

static double crashes(const Member *member, const MetricPoint *reading)
{
	return curve_at(&member->trial->crashes, reading->horizon_s, member->end_s);
}

/* In the last row by then. Where no row counts them, the trial's mean rate times the time. */
static double member_executions(const Member *member, double time_s)
{
	const Trial *trial = member->trial;
	if (!coverage_series(member).count)
		return NAN;
	return trial->pace.rows ? pace_row_at(&trial->pace, time_s) : trial->execs_per_s * fmin(time_s, member->end_s);
}

double fewest_executions(const Member *members, size_t count, Selection selection, double time_s)
{
	double fewest = NAN;
	EACH (member, members, count)
		if (selection_has(selection, member))
			fewest = fmin(fewest, member_executions(member, time_s));
	return fewest;
}

double member_coverage_at_executions(const Member *member, double executions)
{
	const Trial *trial = member->trial;
	if (!member->coverage || !known(executions))
		return NAN;
	/* A fuzzer stops a few executions past its budget, and writes its last row then. */
	if (executions == member->budget && member_spent_budget(member))
		return curve_at(&member->coverage->curve, INFINITY, member->end_s);
	if (member->coverage->by_executions)
		return stairs_at(member->coverage->by_executions, executions);
	/* The slack keeps rate * time / rate from falling just before a row. */
	double time_s = trial->pace.rows ? pace_time_of(&trial->pace, executions) : executions / trial->execs_per_s;
	return known(time_s) ? series_row_at(coverage_series(member), time_s + 5e-4) : NAN;
}

static double final_at_executions(const Member *member, const MetricPoint *reading)
{
	return member_coverage_at_executions(member, reading->executions);
}

/* A trial that never gets there counts as the horizon, like a miss in the time to a bug. */
static double time_to_cover(const Member *member, const MetricPoint *reading)
{
	Series series = coverage_series(member);
	return series.count && known(reading->goal) ? fmin(series_reaches(series, reading->goal), reading->horizon_s) : NAN;
}

static double time_to_goal(const Member *member, const MetricPoint *reading)
{
	MetricPoint named = *reading;
	named.goal = member->cell->off_scale ? NAN : member->cell->scope->goal;
	return time_to_cover(member, &named);
}

static double gain(const Member *member, const MetricPoint *reading)
{
	return final_coverage(member, reading) - member->cell->seed_coverage;
}

static double stability(const Member *member, const MetricPoint *reading)
{
	(void)reading;
	return member->trial->stability_pct;
}

static double hangs(const Member *member, const MetricPoint *reading)
{
	return curve_at(&member->trial->hangs, reading->horizon_s, member->end_s);
}

static double plateau(const Member *member, const MetricPoint *reading)
{
	(void)reading;
	const Trial *trial = member->trial;
	if (known(trial->plateau_s))
		return trial->plateau_s;
	return member->end_s -
	       series_last_rise(trial->corpus.series.count ? trial->corpus.series : coverage_series(member));
}

static double bugs(const Member *member, const MetricPoint *reading)
{
	const Trial *trial = member->trial;
	/* FuzzBench's own count merges similar stacks, and stands. */
	bool has_own_count = trial->reported.depth && known(curve_at(&trial->bug_count, NAN, NAN));
	if (!member->bugs->labelled || has_own_count)
		return curve_at(&trial->bug_count, reading->horizon_s, member->end_s);
	/* Without the trials that found none, the counts are no sample. */
	if (member->bugs->only_finders)
		return NAN;
	double found = 0;
	VEC_EACH (event, member->bugs->events) {
		/* A crash without a time is there by the trial's end. */
		if (event->crash && !known(event->triggered_s))
			found += reading->horizon_s < SHORT_SHARE * member->end_s ? NAN : 1;
		else
			found += isfinite(event->triggered_s) && !(event->triggered_s > reading->horizon_s);
	}
	return found;
}

static double peak_memory(const Member *member, const MetricPoint *reading)
{
	(void)reading;
	return member->trial->cost.memory;
}

static double cpu_time(const Member *member, const MetricPoint *reading)
{
	(void)reading;
	return member->trial->cost.cpu_s;
}

static double corpus_so_far(const Member *member, const MetricPoint *reading)
{
	return series_drawn_at(member->trial->corpus.series, reading->horizon_s);
}

static double crashes_so_far(const Member *member, const MetricPoint *reading)
{
	return series_drawn_at(member->trial->crashes.series, reading->horizon_s);
}

static double executions_so_far(const Member *member, const MetricPoint *reading)
{
	return member->trial->pace.rows ? pace_value_at(&member->trial->pace, reading->horizon_s) : NAN;
}

static double gain_so_far(const Member *member, const MetricPoint *reading)
{
	return series_drawn_at(coverage_series(member), reading->horizon_s) - member->cell->seed_coverage;
}

#define METRIC_SPEC(id, name, ...) {__VA_ARGS__},
const Metric metrics[METRIC_COUNT] = {METRIC_ROWS(METRIC_SPEC)};

bool metric_is_whole(MetricId metric, Unit unit)
{
	const Metric *spec = &metrics[metric];
	if (!spec->of_coverage)
		return spec->is_whole;
	return !spec->is_time && !spec->is_area && unit &&
	       text_among(unit, "edges branches lines functions regions features blocks");
}

bool metrics_asked_for(const Settings *settings)
{
	return settings_given(settings, SETTING_METRIC, NULL) || settings->goals.count || settings->seed_coverages.count;
}

const char *metric_title(Arena *arena, MetricId metric, Unit unit)
{
	const Metric *spec = &metrics[metric];
	return arena_printf(arena, "%s%s%s", spec->before_unit,
	                    !spec->of_coverage ? ""
	                    : unit             ? unit
	                                       : UNIT_EDGES,
	                    spec->after_unit);
}

double member_reading(const Member *member, const void *reading)
{
	return metrics[((const MetricPoint *)reading)->metric].value(member, reading);
}
