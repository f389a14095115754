/* A grid of character cells. Text exports print it, and the workbench copies it to the terminal. */
#pragma once

#include "core/base/text.h"
#include "themes/glyphs.h"
#include "themes/theme.h"

typedef struct Rect {
	int x, y, width, height;
} Rect;

typedef struct CanvasCell {
	uint32_t character; /* 0 in the second half of a wide one */
	uint32_t combining;
	uint8_t ink, dots;
	bool bold, faint, selected;
} CanvasCell;

typedef struct Canvas {
	Arena *arena;
	int width, height;
	Glyphs glyphs;
	bool keeps_names; /* under ASCII, only our own symbols are respelled */
	CanvasCell *cells;
} Canvas;

Canvas canvas_new(Arena *arena, int width, int height, Glyphs glyphs);
/* NULL outside the canvas. */
CanvasCell *canvas_cell(const Canvas *canvas, int x, int y);
void canvas_put(Canvas *canvas, int x, int y, uint32_t character, Ink ink);
void canvas_fill(Canvas *canvas, Rect area, uint32_t character, Ink ink);
/* The cells that the text takes on this canvas. */
int canvas_measure(const Canvas *canvas, const char *text);
/* Cut with an ellipsis to `room` cells. Returns the x after it. */
int canvas_text(Canvas *canvas, int x, int y, int room, const char *text, Ink ink);
NameList canvas_wrap(const Canvas *canvas, const char *text, int width);
/* Wrapped, and cut with an ellipsis on the last line. Returns the lines used. */
int canvas_paragraph(Canvas *canvas, Rect area, const char *text, Ink ink);
/* Row by row, without trailing blanks. */
void canvas_print(Buffer *out, const Canvas *canvas);

static inline int rect_right(Rect rect)
{
	return rect.x + rect.width;
}

static inline int rect_bottom(Rect rect)
{
	return rect.y + rect.height;
}

/* These take so many cells off one side of `rect`, or as many as it has. */
Rect rect_take_top(Rect *rect, int height);
Rect rect_take_bottom(Rect *rect, int height);
Rect rect_take_left(Rect *rect, int width);
Rect rect_take_right(Rect *rect, int width);
