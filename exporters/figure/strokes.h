/* How a mark is drawn on a page, for the painter and for pgfplots alike. */
#pragma once

#include "exporters/figure/grid.h"
#include "themes/palette.h"

typedef struct Pen {
	PrintStyle style;
	double width; /* 0 fills the path */
	double opacity;
} Pen;

/* For a band, a line, a rule or dots. `by_name` where the y axis names the lines, so that they need no dashes. */
Pen mark_pen(const Figure *figure, const PanelGrid *grid, MarkKind kind, int style, bool by_name);
double marker_radius(const PanelGrid *grid, const Panel *panel, MarkKind kind);
/* A few points of a curve to carry its marker, by which it is known in grey. Each config has other places. */
PointList curve_marker_places(Arena *arena, const Figure *figure, const Panel *panel, const Mark *mark);
/* Without the points that lie within a fraction of a point of the line through their neighbours. */
PointList thinned(Arena *arena, const PanelFrame *frame, PointList points);
