/* A quantity over time. Of a flat stretch only the two ends are kept, which changes no value and no area. */
#pragma once

#include "core/base/number.h"

typedef struct Point {
	double x, y;
} Point;

typedef VEC(Point) PointList;

typedef enum Rule {
	RULE_LINE, /* rows are samples: straight lines join them */
	RULE_STEP, /* rows are written at a change: a value holds until the next */
} Rule;

/* Half the size, for rows that lose nothing by it, as whole seconds and counts below 2^24 do. */
typedef struct NarrowPoint {
	float x, y;
} NarrowPoint;

typedef struct Series {
	const void *rows; /* borrowed Points or NarrowPoints; x never falls */
	size_t count;
	Rule rule;
	bool is_narrow;
} Series;

static inline Point series_point(Series series, size_t row)
{
	if (!series.is_narrow)
		return ((const Point *)series.rows)[row];
	NarrowPoint point = ((const NarrowPoint *)series.rows)[row];
	return (Point){point.x, point.y};
}

/* Adds a row to a list on the heap. */
static inline void points_add(PointList *points, double x, double y)
{
	size_t count = points->count;
	if (count >= 2 && points->at[count - 1].y == y && points->at[count - 2].y == y)
		points->at[count - 1].x = x;
	else
		VEC_PUSH(NULL, *points, (Point){x, y});
}

Series series_copy(Arena *arena, PointList points, Rule rule);
/* Moved along x, no further back than 0, and scaled in y. */
Series series_transformed(Arena *arena, Series series, double shift, double scale);
/* The highest of several series at each of their rows. */
Series series_highest(Arena *arena, const Series *all, size_t count);

/* The last row at or before x; unknown when there is none. */
double series_row_at(Series series, double x);
/* The value by the series' rule, flat before the first row and after the last. */
double series_value_at(Series series, double x);
/* The same, but unknown before the first row. */
double series_drawn_at(Series series, double x);
/* The area under those values from 0 to x. */
double series_area(Series series, double x);
/* The x of the first row that reaches `goal`; unknown when none does. */
double series_reaches(Series series, double goal);
/* The x of the last row that set a new high; the first row counts. */
double series_last_rise(Series series);
