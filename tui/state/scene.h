/*
 * A laid-out screen: what goes where, and what a click there asks for. Making one touches no terminal; painting it
 * decides nothing.
 */
#pragma once

#include "exporters/canvas.h"
#include "tui/state/request.h"

typedef struct Piece {
	void (*paint)(Canvas *canvas, const struct Piece *piece);
	Rect area;
	const void *content;
	int style; /* an Ink, or a config's index */
	bool stale;
} Piece;

typedef struct Spot {
	Rect area;
	Request click;
} Spot;

typedef struct Scene {
	Arena arena;
	Canvas ruler; /* of the screen's size but without cells, to measure with */
	VEC(Piece) pieces;
	VEC(Spot) spots;
	int caret_x, caret_y; /* hidden at an x below 0 */
	bool stale;           /* what is added meanwhile is dimmed */
} Scene;

/* Empties it. A zeroed Scene is ready for this. */
void scene_begin(Scene *scene, Rect size, Glyphs glyphs);
void scene_paint(const Scene *scene, Canvas *canvas);
/* The topmost; NULL where a click does nothing. */
const Spot *scene_spot_at(const Scene *scene, int x, int y);

void scene_add(Scene *scene, Piece piece);
void scene_spot(Scene *scene, Rect area, Request click);
int scene_measure(const Scene *scene, const char *text);
/* Cut with an ellipsis. It takes the cells that it fills off the left of the line, and returns them. */
Rect scene_text(Scene *scene, Rect *line, const char *text, Ink ink);
/* At the right end of the line, which it shortens. */
Rect scene_text_right(Scene *scene, Rect *line, const char *text, Ink ink);
/* The lines that the text takes at that width. */
int scene_lines(Scene *scene, const char *text, int width);
/* Wrapped, and cut on the last line. Returns the lines used. */
int scene_paragraph(Scene *scene, Rect area, const char *text, Ink ink);
void scene_fill(Scene *scene, Rect area, uint32_t character, Ink ink);
/* What is there already. */
void scene_dim(Scene *scene, Rect area);
/* The bar of the selection, over what is there. */
void scene_select(Scene *scene, Rect area);

/* One cell of margin on both sides. */
static inline Rect inset(Rect area)
{
	return (Rect){area.x + 1, area.y, MAX(area.width - 2, 0), area.height};
}

#define SCENE_TEXT(scene, ...) arena_printf(&(scene)->arena, __VA_ARGS__)
