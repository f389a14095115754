#include "tui/state/scene.h"

void scene_begin(Scene *scene, Rect size, Glyphs glyphs)
{
	arena_free(&scene->arena);
	*scene = (Scene){.ruler = {&scene->arena, size.width, size.height, glyphs}, .caret_x = -1};
}

static void dim(Canvas *canvas, Rect area)
{
	for (int y = area.y; y < rect_bottom(area); y++)
		for (int x = area.x; x < rect_right(area); x++) {
			CanvasCell *cell = canvas_cell(canvas, x, y);
			if (!cell)
				continue;
			cell->ink = INK_QUIET;
			cell->faint = true;
			cell->bold = false;
		}
}

void scene_paint(const Scene *scene, Canvas *canvas)
{
	VEC_EACH (piece, scene->pieces) {
		piece->paint(canvas, piece);
		if (piece->stale)
			dim(canvas, piece->area);
	}
}

const Spot *scene_spot_at(const Scene *scene, int x, int y)
{
	const Spot *found = NULL;
	VEC_EACH (spot, scene->spots)
		if (x >= spot->area.x && x < rect_right(spot->area) && y >= spot->area.y && y < rect_bottom(spot->area))
			found = spot;
	return found;
}

void scene_add(Scene *scene, Piece piece)
{
	piece.stale = scene->stale;
	if (piece.area.width > 0 && piece.area.height > 0)
		VEC_PUSH(&scene->arena, scene->pieces, piece);
}

void scene_spot(Scene *scene, Rect area, Request click)
{
	click.text = arena_string(&scene->arena, click.text);
	VEC_PUSH(&scene->arena, scene->spots, (Spot){area, click});
}

int scene_measure(const Scene *scene, const char *text)
{
	return canvas_measure(&scene->ruler, text);
}

static void paint_text(Canvas *canvas, const Piece *piece)
{
	canvas_text(canvas, piece->area.x, piece->area.y, piece->area.width, piece->content, (Ink)piece->style);
}

Rect scene_text(Scene *scene, Rect *line, const char *text, Ink ink)
{
	Rect area = rect_take_left(line, scene_measure(scene, text));
	area.height = MIN(area.height, 1);
	scene_add(scene, (Piece){paint_text, area, text, (int)ink});
	return area;
}

Rect scene_text_right(Scene *scene, Rect *line, const char *text, Ink ink)
{
	Rect area = rect_take_right(line, scene_measure(scene, text));
	return scene_text(scene, &area, text, ink);
}

static void paint_paragraph(Canvas *canvas, const Piece *piece)
{
	canvas_paragraph(canvas, piece->area, piece->content, (Ink)piece->style);
}

int scene_lines(Scene *scene, const char *text, int width)
{
	return (int)canvas_wrap(&scene->ruler, text, width).count;
}

int scene_paragraph(Scene *scene, Rect area, const char *text, Ink ink)
{
	area = rect_take_top(&area, scene_lines(scene, text, area.width));
	scene_add(scene, (Piece){paint_paragraph, area, text, (int)ink});
	return area.height;
}

static void paint_fill(Canvas *canvas, const Piece *piece)
{
	canvas_fill(canvas, piece->area, *(const uint32_t *)piece->content, (Ink)piece->style);
}

void scene_fill(Scene *scene, Rect area, uint32_t character, Ink ink)
{
	scene_add(scene, (Piece){paint_fill, area, ARENA_COPY(&scene->arena, &character, 1), (int)ink});
}

static void paint_dimness(Canvas *canvas, const Piece *piece)
{
	dim(canvas, piece->area);
}

void scene_dim(Scene *scene, Rect area)
{
	scene_add(scene, (Piece){paint_dimness, area});
}

static void paint_selection(Canvas *canvas, const Piece *piece)
{
	for (int x = piece->area.x; x < MIN(rect_right(piece->area), canvas->width); x++)
		canvas_cell(canvas, x, piece->area.y)->selected = true;
}

void scene_select(Scene *scene, Rect area)
{
	scene_add(scene, (Piece){paint_selection, area});
}
