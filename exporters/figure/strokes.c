#include "config.h"

#include "exporters/figure/strokes.h"

#include <math.h>

enum { MARKERS_ON_A_CURVE = 3 };

static const double tolerance = 0.12; /* points */

Pen mark_pen(const Figure *figure, const PanelGrid *grid, MarkKind kind, int style, bool by_name)
{
	Pen pen = {print_style(style),
	           kind == MARK_LINE   ? 1.15 * grid->stroke
	           : kind == MARK_RULE ? 0.6
	                               : 0,
	           kind == MARK_BAND ? 0.15 : 1};
	EACH (dash, pen.style.dashes, (size_t)pen.style.dash_count)
		*dash *= grid->stroke;
	if (by_name && kind == MARK_LINE)
		pen.style.dash_count = 0;
	if (figure->has_highlight && style == figure->highlight) {
		/* Darker too, so that it stands out in grey. */
		pen.style.rgb -= pen.style.rgb >> 2 & 0x3f3f3f;
		pen.width *= 1.6;
	} else if (figure->has_highlight && style >= 0) {
		pen.opacity *= 0.5;
	}
	return pen;
}

double marker_radius(const PanelGrid *grid, const Panel *panel, MarkKind kind)
{
	if (kind == MARK_LINE)
		return 2 * grid->stroke;
	VEC_EACH (mark, panel->marks)
		if (mark->kind == MARK_BOX)
			return 0.9 * grid->stroke;
	return panel->y.scale == SCALE_NAMES ? 0.27 * grid->type_size : 1.9 * grid->stroke;
}

PointList curve_marker_places(Arena *arena, const Figure *figure, const Panel *panel, const Mark *mark)
{
	PointList places = {0};
	VEC_EACH (entry, figure->legend) {
		if (entry->style != mark->style || entry->kind != MARK_LINE || mark->kind != MARK_LINE ||
		    panel->y.scale == SCALE_NAMES)
			continue;
		double offset = ((double)(entry - figure->legend.at) + 0.5) / (double)figure->legend.count;
		for (int i = 0; i < MARKERS_ON_A_CURVE; i++) {
			double x = panel->x.low + (0.08 + 0.9 * (i + offset) / MARKERS_ON_A_CURVE) * (panel->x.high - panel->x.low);
			for (size_t j = 1; j < mark->points.count; j++) {
				Point from = mark->points.at[j - 1], to = mark->points.at[j];
				if (from.x <= x && x < to.x)
					VEC_PUSH(arena, places, (Point){x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)});
			}
		}
	}
	return places;
}

/* Douglas and Peucker: keeps the point furthest from the chord, if it is far enough, and goes on to both sides. */
static void keep_corners(const Point *points, size_t first, size_t last, bool *kept)
{
	double dx = points[last].x - points[first].x, dy = points[last].y - points[first].y,
	       furthest = tolerance * hypot(dx, dy);
	size_t corner = first;
	for (size_t i = first + 1; i < last; i++) {
		double distance = fabs(dy * (points[i].x - points[first].x) - dx * (points[i].y - points[first].y));
		if (distance > furthest) {
			furthest = distance;
			corner = i;
		}
	}
	kept[first] = kept[last] = true;
	if (corner == first)
		return;
	keep_corners(points, first, corner, kept);
	keep_corners(points, corner, last, kept);
}

PointList thinned(Arena *arena, const PanelFrame *frame, PointList points)
{
	if (points.count < 3)
		return points;
	Point *placed = NEW(Point, points.count);
	bool *kept = NEW(bool, points.count);
	for (size_t i = 0; i < points.count; i++)
		placed[i] = frame_place(frame, points.at[i]);
	keep_corners(placed, 0, points.count - 1, kept);
	PointList corners = {0};
	for (size_t i = 0; i < points.count; i++)
		if (kept[i])
			VEC_PUSH(arena, corners, points.at[i]);
	free(placed);
	free(kept);
	return corners;
}
