#include "core/stats/series.h"

static bool fits_narrow(PointList points)
{
	VEC_EACH (point, points)
		if ((float)point->x != point->x || (float)point->y != point->y)
			return false;
	return true;
}

Series series_copy(Arena *arena, PointList points, Rule rule)
{
	if (!points.count || !fits_narrow(points))
		return (Series){points.count ? ARENA_COPY(arena, points.at, points.count) : NULL, points.count, rule};
	NarrowPoint *rows = ARENA_NEW(arena, NarrowPoint, points.count);
	for (size_t i = 0; i < points.count; i++)
		rows[i] = (NarrowPoint){(float)points.at[i].x, (float)points.at[i].y};
	return (Series){rows, points.count, rule, .is_narrow = true};
}

Series series_transformed(Arena *arena, Series series, double shift, double scale)
{
	if (!series.count || (shift == 0 && scale == 1))
		return series;
	Point *points = ARENA_NEW(arena, Point, series.count);
	for (size_t i = 0; i < series.count; i++) {
		Point point = series_point(series, i);
		/* Scaling turns a share of the map into a count of edges. */
		points[i] = (Point){fmax(point.x + shift, 0), scale == 1 ? point.y : round(point.y * scale)};
	}
	return (Series){points, series.count, series.rule};
}

static Series higher_of(Arena *arena, Series a, Series b)
{
	if (!a.count || !b.count)
		return a.count ? a : b;
	PointList merged = {0};
	double a_value = NAN, b_value = NAN;
	for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
		double x = fmin(i < a.count ? series_point(a, i).x : INFINITY, j < b.count ? series_point(b, j).x : INFINITY);
		while (i < a.count && series_point(a, i).x <= x)
			a_value = series_point(a, i++).y;
		while (j < b.count && series_point(b, j).x <= x)
			b_value = series_point(b, j++).y;
		points_add(&merged, x, fmax(a_value, b_value));
	}
	Series higher = series_copy(arena, merged, a.rule);
	free(merged.at);
	return higher;
}

Series series_highest(Arena *arena, const Series *all, size_t count)
{
	if (count < 2)
		return count ? all[0] : (Series){0};
	Series left = series_highest(arena, all, count / 2);
	return higher_of(arena, left, series_highest(arena, all + count / 2, count - count / 2));
}

static size_t rows_up_to(Series series, double x)
{
	/* Most questions are about the end. */
	if (series.count && series_point(series, series.count - 1).x <= x)
		return series.count;
	size_t low = 0, high = series.count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (series_point(series, middle).x <= x)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

double series_row_at(Series series, double x)
{
	size_t rows = rows_up_to(series, x);
	return rows ? series_point(series, rows - 1).y : NAN;
}

double series_value_at(Series series, double x)
{
	if (!series.count || !known(x))
		return NAN;
	size_t rows = rows_up_to(series, x);
	if (!rows)
		return series_point(series, 0).y;
	Point before = series_point(series, rows - 1);
	if (rows == series.count || series.rule == RULE_STEP)
		return before.y;
	Point after = series_point(series, rows);
	return before.y + (after.y - before.y) * (x - before.x) / (after.x - before.x);
}

double series_drawn_at(Series series, double x)
{
	return series.count && x >= series_point(series, 0).x ? series_value_at(series, x) : NAN;
}

double series_area(Series series, double x)
{
	if (!series.count || !known(x))
		return NAN;
	/* Twice the area stays a whole number for whole rows, so equal curves tie exactly. */
	double doubled = 0;
	Point last = {0, series_point(series, 0).y};
	for (size_t i = 0, rows = rows_up_to(series, x); i <= rows; i++) {
		Point next = i < rows ? series_point(series, i) : (Point){x, series_value_at(series, x)};
		doubled += (last.y + (series.rule == RULE_STEP ? last.y : next.y)) * (next.x - last.x);
		last = next;
	}
	return doubled / 2;
}

double series_reaches(Series series, double goal)
{
	for (size_t i = 0; i < series.count; i++)
		if (series_point(series, i).y >= goal)
			return series_point(series, i).x;
	return NAN;
}

double series_last_rise(Series series)
{
	Point high = {NAN, -INFINITY};
	for (size_t i = 0; i < series.count; i++)
		if (series_point(series, i).y > high.y)
			high = series_point(series, i);
	return high.x;
}
