/* Lays a figure out on a page, in points, and draws it with paths and text alone. SVG and Cairo supply those. */
#pragma once

#include "core/present/figure.h"
#include "themes/palette.h"

typedef struct Pen {
	PrintStyle style;
	double width; /* 0 fills the path */
	double opacity;
} Pen;

typedef struct Lettering {
	double size;
	double anchor; /* 0 starts at the place, 0.5 is centred on it, and 1 ends there */
	bool upright, bold;
} Lettering;

typedef struct Painter {
	void (*path)(struct Painter *painter, const Point *points, size_t count, Pen pen);
	void (*text)(struct Painter *painter, Point baseline, const char *text, Lettering lettering);
} Painter;

/* One column of a paper for one panel, and both for a grid. */
Point figure_page_size(const Figure *figure);
void paint_figure(Painter *painter, const Figure *figure);
