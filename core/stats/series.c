#include "core/stats/series.h"

Series series_copy(Arena *arena, PointList points, Rule rule)
{
	return (Series){points.count ? ARENA_COPY(arena, points.at, points.count) : NULL, points.count, rule};
}

Series series_transformed(Arena *arena, Series series, double shift, double scale)
{
	if (!series.count || (shift == 0 && scale == 1))
		return series;
	Point *points = ARENA_NEW(arena, Point, series.count);
	for (size_t i = 0; i < series.count; i++) {
		Point point = series.points[i];
		/* Scaling turns a share of the map into a count of edges. */
		points[i] = (Point){fmax(point.x + shift, 0), scale == 1 ? point.y : round(point.y * scale)};
	}
	series.points = points;
	return series;
}

static Series higher_of(Arena *arena, Series a, Series b)
{
	if (!a.count || !b.count)
		return a.count ? a : b;
	PointList merged = {0};
	double a_value = NAN, b_value = NAN;
	for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
		double x = fmin(i < a.count ? a.points[i].x : INFINITY, j < b.count ? b.points[j].x : INFINITY);
		while (i < a.count && a.points[i].x <= x)
			a_value = a.points[i++].y;
		while (j < b.count && b.points[j].x <= x)
			b_value = b.points[j++].y;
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
	if (series.count && series.points[series.count - 1].x <= x)
		return series.count;
	size_t low = 0, high = series.count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (series.points[middle].x <= x)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

double series_row_at(Series series, double x)
{
	size_t rows = rows_up_to(series, x);
	return rows ? series.points[rows - 1].y : NAN;
}

double series_value_at(Series series, double x)
{
	if (!series.count || !known(x))
		return NAN;
	size_t rows = rows_up_to(series, x);
	if (!rows)
		return series.points[0].y;
	Point before = series.points[rows - 1];
	if (rows == series.count || series.rule == RULE_STEP)
		return before.y;
	Point after = series.points[rows];
	return before.y + (after.y - before.y) * (x - before.x) / (after.x - before.x);
}

double series_drawn_at(Series series, double x)
{
	return series.count && x >= series.points[0].x ? series_value_at(series, x) : NAN;
}

double series_area(Series series, double x)
{
	if (!series.count || !known(x))
		return NAN;
	/* Twice the area stays a whole number for whole rows, so equal curves tie exactly. */
	double doubled = 0;
	Point last = {0, series.points[0].y};
	for (size_t i = 0, rows = rows_up_to(series, x); i <= rows; i++) {
		Point next = i < rows ? series.points[i] : (Point){x, series_value_at(series, x)};
		doubled += (last.y + (series.rule == RULE_STEP ? last.y : next.y)) * (next.x - last.x);
		last = next;
	}
	return doubled / 2;
}

double series_reaches(Series series, double goal)
{
	EACH (point, series.points, series.count)
		if (point->y >= goal)
			return point->x;
	return NAN;
}

double series_last_rise(Series series)
{
	Point high = {NAN, -INFINITY};
	EACH (point, series.points, series.count)
		if (point->y > high.y)
			high = *point;
	return high.x;
}
