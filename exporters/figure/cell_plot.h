/* Figures in character cells, for plain text and for the screen. */
#pragma once

#include "core/present/figure.h"
#include "exporters/canvas.h"

/* With its title and its axes; nothing if there is too little room. */
void draw_panel(Canvas *canvas, Rect area, const Panel *panel);
/* Where that draws the data; empty if it draws nothing. */
Rect panel_data_area(const Canvas *canvas, Rect area, const Panel *panel);
/* Returns the lines that it needs; it draws no more than the area has. */
int draw_legend(Canvas *canvas, Rect area, const Figure *figure);
/* The lines that a panel with names on its y axis needs, at one or two for each name. */
int panel_height_for_names(const Panel *panel, int lines_per_name);
