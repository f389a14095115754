/* A canvas onto the terminal, in a theme's colours as far as the terminal has them. */
#pragma once

#include "exporters/canvas.h"

/* Once curses has started. */
void display_prepare(void);
/* False if the terminal has no colours, or NO_COLOR is set; it is then monochrome whatever the theme. */
bool display_has_colors(void);
void display_use_theme(const Theme *theme);
Rect display_size(void);
/* Sends only what differs from the last time. A cursor at x below 0 is hidden. */
void display_show(const Canvas *canvas, int cursor_x, int cursor_y);
/* Makes the next time send everything. */
void display_repaint(void);
