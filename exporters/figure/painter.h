/* Draws a page of a figure with paths and text alone. SVG and Cairo supply those. */
#pragma once

#include "exporters/figure/strokes.h"

typedef struct Lettering {
	double size;
	double anchor; /* 0 starts at the place, 0.5 is centred on it, and 1 ends there */
	bool upright;
} Lettering;

typedef struct Painter {
	void (*path)(struct Painter *painter, const Point *points, size_t count, Pen pen);
	void (*text)(struct Painter *painter, Point baseline, const char *text, Lettering lettering);
} Painter;

/* PDF and SVG count 72 points to the inch, and TeX 72.27. */
#define BIG_POINTS_PER_POINT (72 / 72.27)

void paint_page(Painter *painter, const Figure *figure, const PanelGrid *grid, const FigurePage *page);
