#include "core/present/sparks.h"

#include "core/analysis/curves.h"
#include "core/present/method.h"

static double spark_time(const Scope *scope, size_t point)
{
	return scope->horizon_s * (double)(point + 1) / SPARK_POINTS;
}

static bool has_values(const double *values)
{
	EACH (value, values, SPARK_POINTS)
		if (known(*value))
			return true;
	return false;
}

static bool has_curve(const Cell *cell, MetricId metric)
{
	return cell && known(cell->scope->horizon_s) &&
	       !((cell->off_scale || cell->mixed_units) && metrics[metric].of_coverage);
}

static Description progress_at(const Cell *cell, MetricId metric, size_t point)
{
	return cell_describe(cell, (Selection){0}, member_progress,
	                     &(MetricPoint){.metric = metric, .horizon_s = spark_time(cell->scope, point)});
}

void put_cell_spark(Table *table, const Analysis *analysis, const Cell *cell, MetricId metric)
{
	if (!has_curve(cell, metric))
		return;
	double values[SPARK_POINTS];
	for (size_t i = 0; i < SPARK_POINTS; i++)
		values[i] = description_center(progress_at(cell, metric, i), analysis->settings->center);
	for (size_t i = SPARK_POINTS - 1; metrics[metric].is_rate && i > 0; i--)
		values[i] -= values[i - 1];
	if (has_values(values))
		put_text(table, "spark", NULL)->spark = ARENA_COPY(table->arena, values, SPARK_POINTS);
}

/* The whole height is three of the two sides' mean interquartile ranges. */
void put_lead_spark(Table *table, const Analysis *analysis, const Comparison *row)
{
	MetricId metric = row->reading.metric;
	if (!has_curve(row->config.cell, metric) || !has_curve(row->baseline.cell, metric) || !claim_tested(&row->claim))
		return;
	double values[SPARK_POINTS];
	for (size_t i = 0; i < SPARK_POINTS; i++) {
		Description ours = progress_at(row->config.cell, metric, i),
		            theirs = progress_at(row->baseline.cell, metric, i);
		double lead = description_center(ours, analysis->settings->center) -
		              description_center(theirs, analysis->settings->center);
		values[i] = 0.5 + lead / (3 * fmax((ours.iqr + theirs.iqr) / 2, fmax(0.002 * fabs(theirs.median), 1e-9)));
	}
	if (!has_values(values))
		return;
	Entry *entry = put_text(table, "lead", NULL);
	entry->spark = ARENA_COPY(table->arena, values, SPARK_POINTS);
	entry->spark_is_gap = true;
}

/* The whole height is six interquartile ranges, so that ordinary trials stay in the middle. */
static void put_gaps_at(Entry **sparks, const Cell *cell, size_t point, double *values)
{
	double time_s = spark_time(cell->scope, point);
	for (size_t i = 0; i < cell->count; i++) {
		const Member *member = &cell->members[i];
		values[i] = sparks[i]->spark[point] =
		    member->is_short && time_s > member->end_s ? NAN : member_coverage_at(member, &time_s);
	}
	Description fellows = describe(sort_values(values, cell->count));
	double unit = fmax(fellows.iqr, fmax(0.01 * fabs(fellows.median), 1e-9));
	for (size_t i = 0; i < cell->count; i++)
		sparks[i]->spark[point] = 0.5 + (sparks[i]->spark[point] - fellows.median) / (6 * unit);
}

void put_gap_sparks(Table *table, const Cell *cell)
{
	enum { FEWEST_FELLOWS = 3 };
	if (!known(cell->scope->horizon_s) || cell->mixed_units || cell->count < FEWEST_FELLOWS)
		return;
	Entry **sparks = NEW(Entry *, cell->count);
	double *values = NEW(double, cell->count);
	for (size_t i = 0; i < cell->count; i++) {
		sparks[i] = row_entry(table, &table->rows.at[table->rows.count - cell->count + i], "spark");
		sparks[i]->spark = ARENA_NEW(table->arena, double, SPARK_POINTS);
		sparks[i]->spark_is_gap = true;
	}
	for (size_t point = 0; point < SPARK_POINTS; point++)
		put_gaps_at(sparks, cell, point, values);
	for (size_t i = 0; i < cell->count; i++)
		if (!has_values(sparks[i]->spark))
			sparks[i]->spark = NULL;
	free(values);
	free(sparks);
}

void sparks_scale(Table *table, size_t first_row)
{
	Extent range = no_extent();
	for (size_t i = first_row; i < table->rows.count; i++)
		EACH (value, row_entry(table, &table->rows.at[i], "spark")->spark, SPARK_POINTS)
			extent_add(&range, *value);
	for (size_t i = first_row; i < table->rows.count; i++)
		EACH (value, row_entry(table, &table->rows.at[i], "spark")->spark, SPARK_POINTS)
			*value = (*value - range.low) / (range.high > range.low ? range.high - range.low : 1);
}
