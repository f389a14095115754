/* Pieces that the views share. Each takes its room off the area. */
#pragma once

#include "tui/workbench/views/views.h"

/* One cell of margin on both sides. */
Rect inset(Rect area);
/* The method in a line, and at its right the filter and the order. */
void draw_brief(Workbench *bench, Canvas *canvas, Rect *area, const char *brief);
/* The names of the view's pages, if it has several. */
void draw_page_tabs(Workbench *bench, Canvas *canvas, Rect *area);
/* At the bottom: the latest message, or else the text. Its height does not depend on either, so nothing jumps. */
void draw_detail(Workbench *bench, Canvas *canvas, Rect *area, const char *text);
/* True, having said so, if the table is still to come or cannot be had. */
bool draw_absence(Workbench *bench, Canvas *canvas, Rect *area, Result result);
/* All panels in a grid with the legend under it, as far as there is room. */
void draw_figure(Canvas *canvas, Rect area, const Figure *figure);
