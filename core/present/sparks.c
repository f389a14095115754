#include "core/present/sparks.h"

#include "core/analysis/curves.h"
#include "core/present/method.h"

static double spark_time(const Scope *scope, size_t point)
{
	return scope->horizon_s * (double)(point + 1) / SPARK_POINTS;
}

/* One point is no curve. */
static bool has_values(const double *values)
{
	size_t count = 0;
	EACH (value, values, SPARK_POINTS)
		count += known(*value);
	return count > 1;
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
	Entry *entry = put_text(table, "gap", NULL);
	entry->spark = ARENA_COPY(table->arena, values, SPARK_POINTS);
	entry->spark_is_gap = true;
}

static Entry *spark_of(const Table *table, size_t row, const char *key)
{
	return row_entry(table, &table->rows.at[row], key);
}

static void widen(Extent *range, const Table *table, size_t first_row, size_t count)
{
	for (size_t i = first_row; i < first_row + count; i++) {
		const double *values = spark_of(table, i, "spark")->spark;
		EACH (value, values, SPARK_POINTS)
			extent_add(range, *value);
	}
}

static void scale(Extent range, Table *table, size_t first_row, size_t count)
{
	for (size_t i = first_row; i < first_row + count; i++) {
		double *values = spark_of(table, i, "spark")->spark;
		EACH (value, values, SPARK_POINTS)
			*value = (*value - range.low) / (range.high > range.low ? range.high - range.low : 1);
	}
}

void sparks_scale(Table *table, size_t first_row)
{
	Extent range = no_extent();
	widen(&range, table, first_row, table->rows.count - first_row);
	scale(range, table, first_row, table->rows.count - first_row);
}

/* From curves to distances. The whole height is six interquartile ranges, so that ordinary trials stay in the middle.
 */
static void subtract_median(double *curves, size_t count, size_t point, double *values)
{
	for (size_t i = 0; i < count; i++)
		values[i] = curves[i * SPARK_POINTS + point];
	Description all = describe(sort_values(values, count));
	double unit = fmax(all.iqr, fmax(0.01 * fabs(all.median), 1e-9));
	for (size_t i = 0; i < count; i++)
		curves[i * SPARK_POINTS + point] = 0.5 + (curves[i * SPARK_POINTS + point] - all.median) / (6 * unit);
}

static void put_curves(Table *table, const char *key, double *curves, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		Entry *entry = spark_of(table, table->rows.count - count + i, key);
		entry->spark = has_values(curves + i * SPARK_POINTS) ? curves + i * SPARK_POINTS : NULL;
		entry->spark_is_gap = text_equal(key, "gap");
	}
}

void put_trial_sparks(Table *table, const Cell *cell)
{
	enum { FEWEST_FOR_A_MEDIAN = 3 };
	if (!known(cell->scope->horizon_s) || cell->mixed_units)
		return;
	size_t count = cell->count;
	double *curves = ARENA_NEW(table->arena, double, count *SPARK_POINTS);
	for (size_t i = 0; i < count * SPARK_POINTS; i++) {
		const Member *member = &cell->members[i / SPARK_POINTS];
		double time_s = spark_time(cell->scope, i % SPARK_POINTS);
		curves[i] = member->is_short && time_s > member->end_s ? NAN : member_coverage_at(member, &time_s);
	}
	put_curves(table, "spark", curves, count);
	if (count < FEWEST_FOR_A_MEDIAN)
		return;
	double *gaps = ARENA_COPY(table->arena, curves, count * SPARK_POINTS), *values = NEW(double, count);
	for (size_t point = 0; point < SPARK_POINTS; point++)
		subtract_median(gaps, count, point, values);
	put_curves(table, "gap", gaps, count);
	free(values);
}

void sparks_scale_trials(Table *table, const Scope *scope)
{
	Extent shared = no_extent();
	size_t first_row = table->rows.count;
	VEC_EACH (cell, scope->cells)
		first_row -= cell->count;
	size_t row = first_row;
	VEC_EACH (cell, scope->cells) {
		if (!cell->off_scale)
			widen(&shared, table, row, cell->count);
		row += cell->count;
	}
	row = first_row;
	VEC_EACH (cell, scope->cells) {
		Extent own = no_extent();
		if (cell->off_scale)
			widen(&own, table, row, cell->count);
		scale(cell->off_scale ? own : shared, table, row, cell->count);
		row += cell->count;
	}
}
