/* Each trial's curve as rows, for plots of one's own. */
#include "core/analysis/curves.h"

#include "core/present/method.h"
#include "core/tables/tables.h"

enum { STEPS = 100, RATE_WINDOWS = 50 };

static const Column columns[] = {
    {"config", "config", COLUMN_LABEL, ESSENTIAL}, {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"trial", "trial", COLUMN_LABEL, ESSENTIAL},   {"time", "time", COLUMN_SECONDS, ESSENTIAL},
    {"value", "value", COLUMN_NUMBER, ESSENTIAL},
};

static void add_point(Table *table, const Member *member, Point point)
{
	if (!known(point.y))
		return;
	const Trial *trial = member->trial;
	table_add_row(table, trial->label[ROLE_TARGET], trial->label[ROLE_CONFIG])->trial = trial;
	put_text(table, "trial", trial->label[ROLE_TRIAL]);
	put_number(table, "time", point.x);
	put_number(table, "value", point.y);
}

/* The rows as they were recorded, and last the value that is compared. */
static void add_coverage(Table *table, const Member *member)
{
	if (!member->coverage || !member->coverage->curve.series.count)
		return;
	Series series = member->coverage->curve.series;
	double horizon_s = member->cell->scope->horizon_s;
	for (size_t i = 0; i < series.count && series_point(series, i).x < horizon_s; i++)
		if (i + 1 == series.count || series_point(series, i + 1).x > series_point(series, i).x)
			add_point(table, member, series_point(series, i));
	add_point(table, member, (Point){horizon_s, member->value[METRIC_FINAL]});
}

static void add_progress(Table *table, const Member *member, MetricId metric)
{
	double horizon_s = member->cell->scope->horizon_s, window_s = horizon_s / RATE_WINDOWS;
	for (int step = 0; horizon_s > 0 && step <= STEPS; step++) {
		double time_s = horizon_s * step / STEPS;
		add_point(
		    table, member,
		    (Point){time_s, metrics[metric].is_rate
		                        ? member_running_rate(member, time_s, window_s)
		                        : member_progress(member, &(MetricPoint){.metric = metric, .horizon_s = time_s})});
	}
}

static size_t most_rows(const Analysis *analysis, MetricId metric)
{
	size_t rows = 1;
	VEC_EACH (member, analysis->members) {
		if (!member_included(member))
			continue;
		if (metric != METRIC_FINAL)
			rows += STEPS + 1;
		else if (member->coverage)
			rows += member->coverage->curve.series.count + 1;
	}
	return rows;
}

bool build_curves(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	MetricId metric = analysis->metrics.at[0];
	if (!metrics[metric].progress && !metrics[metric].of_coverage)
		return error_set(error, "the metric %s has no values over time; `table trials` has each trial's one value",
		                 metric_names[metric]);
	if (!metrics[metric].progress)
		metric = METRIC_FINAL;
	TABLE_COLUMNS(table, columns);
	table_reserve_rows(table, most_rows(analysis, metric));
	NameList without = {0};
	VEC_EACH (member, analysis->members) {
		if (!member_included(member))
			continue;
		size_t before = table->rows.count;
		if (metric == METRIC_FINAL)
			add_coverage(table, member);
		else
			add_progress(table, member, metric);
		if (table->rows.count == before)
			VEC_PUSH(arena, without, member->trial->id);
	}
	if (!table->rows.count)
		return error_set(error, "no included trial has values over time; `table trials` has each trial's one value");
	if (without.count)
		table_add_note(table, "These trials have no values over time: %s.", names_in_words(arena, without, 30));
	const char *what = metric == METRIC_FINAL ? "coverage" : words_metrics(arena, analysis, one_metric(metric));
	table->brief = arena_printf(arena, "each trial's %s over time", what);
	table->method = arena_printf(arena, "Each included trial's %s %s, ending %s.", what,
	                             metric == METRIC_FINAL ? "as it was recorded, with only the two ends of a flat stretch"
	                                                    : "at even steps",
	                             words_horizon(arena, analysis, analysis_horizons(analysis)));
	return true;
}
