#include "core/present/sparks.h"

#include "core/analysis/curves.h"
#include "core/present/method.h"

static double spark_time(const Scope *scope, size_t point)
{
	return scope->horizon_s * (double)(point + 1) / SPARK_POINTS;
}

static void put_spark(Table *table, const double *values)
{
	if (known(values[0]) || known(values[SPARK_POINTS / 2]) || known(values[SPARK_POINTS - 1]))
		put_text(table, "spark", NULL)->spark = ARENA_COPY(table->arena, values, SPARK_POINTS);
}

void put_cell_spark(Table *table, const Analysis *analysis, const Cell *cell, MetricId metric)
{
	if (!cell || !known(cell->scope->horizon_s) || (cell->off_scale && metrics[metric].of_coverage))
		return;
	double values[SPARK_POINTS];
	for (size_t i = 0; i < SPARK_POINTS; i++) {
		Reading reading = {.metric = metric, .horizon_s = spark_time(cell->scope, i)};
		values[i] = description_center(cell_describe(cell, (Selection){0}, member_progress, &reading),
		                               analysis->settings->center);
	}
	for (size_t i = SPARK_POINTS - 1; metric == METRIC_EXECS && i > 0; i--)
		values[i] -= values[i - 1];
	put_spark(table, values);
}

void put_member_spark(Table *table, const Member *member)
{
	const Scope *scope = member->cell->scope;
	double values[SPARK_POINTS];
	for (size_t i = 0; i < SPARK_POINTS; i++) {
		double time_s = spark_time(scope, i);
		values[i] = i && member->is_short && time_s > member->end_s ? NAN : member_coverage_at(member, &time_s);
	}
	put_spark(table, values);
}

void sparks_scale(Table *table, size_t first_row)
{
	NumberList all = {0};
	for (size_t i = first_row; i < table->rows.count; i++)
		EACH (value, row_entry(table, &table->rows.at[i], "spark")->spark, SPARK_POINTS)
			VEC_PUSH(NULL, all, *value);
	Extent range = no_extent();
	VEC_EACH (value, all)
		extent_add(&range, *value);
	/* One trial far above the rest must not flatten them all: it goes off the top. */
	double mean = 0;
	VEC_EACH (value, all)
		mean += known_or(*value, range.low) / (double)all.count;
	if (all.count > 8 * (size_t)SPARK_POINTS && mean - range.low < 0.2 * (range.high - range.low))
		range.high = sorted_quantile(sort_values(all.at, all.count), 0.9);
	free(all.at);
	for (size_t i = first_row; i < table->rows.count; i++)
		EACH (value, row_entry(table, &table->rows.at[i], "spark")->spark, SPARK_POINTS)
			*value = (*value - range.low) / (range.high > range.low ? range.high - range.low : 1);
}
