#include "tui/state/screen_table.h"

#include "core/claims/overall.h"
#include "core/present/arrange.h"

/* Whether leaving the other metrics out would change a figure, or take a column away. */
static bool needs_all_metrics(const TableSpec *spec, const Settings *settings)
{
	if (settings->family == FAMILY_ALL || text_among(spec->name, "summary trials left-out gate checks sources"))
		return true;
	/* Its rulings are the gate's, which corrects over all metrics that were asked for. */
	return text_equal(spec->name, "ratio") && metrics_asked_for(settings);
}

/* It borrows from the whole one, which is settled. */
static Analysis of_first_metric(Arena *arena, const Analysis *whole)
{
	Analysis part = *whole;
	MetricId metric = whole->metrics.at[0];
	part.arena = (Arena){0};
	part.metrics.count = MIN(whole->metrics.count, 1);
	part.settings = ARENA_COPY(arena, whole->settings, 1);
	part.settings->metrics = part.metrics;
	part.summary = (ComparisonList){0};
	part.overall = (OverallList){0};
	VEC_EACH (row, whole->summary)
		if (row->reading.metric == metric)
			VEC_PUSH(arena, part.summary, *row);
	VEC_EACH (overall, whole->overall)
		if (overall->claim.outcome.metric == metric)
			VEC_PUSH(arena, part.overall, *overall);
	return part;
}

Table *screen_table(Arena *arena, Order order, Analysis *analysis, Error *error)
{
	Analysis part = {0};
	if (!needs_all_metrics(order.table, analysis->settings) && analysis_check_metrics(analysis, NULL)) {
		part = of_first_metric(arena, analysis);
		analysis = &part;
	}
	analysis->focus = analysis_scope(analysis, order.target);
	Table *table = table_build(arena, order.table, analysis, error);
	analysis->focus = NULL;
	arena_adopt(arena, &part.arena);
	if (!table)
		return NULL;
	bool has_others = false;
	VEC_EACH (row, table->rows)
		has_others |= row->metric != METRIC_COUNT && row->metric != analysis->metrics.at[0];
	Column *metric = table_column(table, "metric");
	if (metric)
		metric->priority = has_others ? ESSENTIAL : DATA_ONLY;
	table_trim_counts(table);
	table_prepare_search(table);
	return table;
}
