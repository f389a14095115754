/* Lays a figure's panels out on a paper's page, in points. SVG, Cairo and pgfplots all follow it. */
#pragma once

#include "core/present/figure.h"

/* Where a panel's data lie on its page, and the words around them. */
typedef struct PanelFrame {
	const Panel *panel;
	Point origin, size; /* the top left corner */
	NameList title;     /* in lines */
	TickList x_ticks, y_ticks;
	const char *x_label, *y_label; /* empty where the page has one for all */
	double y_label_offset;         /* to the left of the data */
} PanelFrame;

typedef struct PlacedEntry {
	const LegendEntry *entry;
	const char *name;
	Point at; /* the left end of its sample */
} PlacedEntry;

typedef struct FigurePage {
	Point size;
	VEC(PanelFrame) frames;
	VEC(PlacedEntry) legend;
	const char *x_label, *y_label; /* of all panels; empty for none */
	Point x_label_at, y_label_at;
} FigurePage;

typedef struct PanelGrid {
	double type_size;
	double stroke; /* what lines, dashes and markers are scaled by */
	VEC(FigurePage) pages;
} PanelGrid;

#define LEGEND_SAMPLE 20.0

/* Panels shrink to fit one page of the paper. Where they cannot, there are more pages if `paged`, else one tall one. */
PanelGrid figure_grid(Arena *arena, const Figure *figure, bool paged);
/* In DejaVu Sans, which is wider than the fonts that may stand in for it. */
double label_width(const char *text, double size);
Point frame_place(const PanelFrame *frame, Point point);
/* Where the middle of a line of a panel's title stands: over the data, unless it would reach past them on the right. */
Point title_place(const PanelGrid *grid, const PanelFrame *frame, size_t line);

/* The middle of the label of a tick on the x axis. At the ends it moves inward, clear of the neighbouring labels. */
double tick_label_x(const PanelFrame *frame, const Tick *tick, double type_size);
