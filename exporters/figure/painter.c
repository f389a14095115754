#include "config.h"

#include "exporters/figure/painter.h"

#include <math.h>

typedef struct Drawing {
	Painter *painter;
	Arena *arena;
	const Figure *figure;
	const PanelGrid *grid;
} Drawing;

static Pen solid(uint32_t rgb, double width)
{
	return (Pen){{.rgb = rgb}, width, 1};
}

static void segment(Painter *painter, Point from, Point to, Pen pen)
{
	painter->path(painter, (Point[]){from, to}, 2, pen);
}

static void paint_marker(Painter *painter, Point center, const Mark *mark, double radius, double opacity)
{
	static const int corners[MARKER_COUNT] = {12, 4, 4, 3, 5};
	PrintStyle style = print_style(mark->style);
	for (int side = -1; mark->hollow && side <= 1; side += 2)
		segment(painter, (Point){center.x - radius, center.y - side * radius},
		        (Point){center.x + radius, center.y + side * radius}, solid(style.rgb, 0.7));
	if (mark->hollow)
		return;
	Point points[12];
	int count = corners[style.marker];
	for (int i = 0; i < count; i++) {
		double angle = 2 * M_PI * i / count + (style.marker == MARKER_SQUARE ? M_PI / 4 : 0),
		       reach = radius * (count < 5 ? 1.25 : 1);
		points[i] = (Point){center.x + reach * sin(angle), center.y - reach * cos(angle)};
	}
	painter->path(painter, points, (size_t)count, (Pen){style, 0, opacity});
}

static void paint_legend(const Drawing *drawing, const FigurePage *page)
{
	Painter *painter = drawing->painter;
	double size = drawing->grid->type_size;
	VEC_EACH (placed, page->legend) {
		const LegendEntry *entry = placed->entry;
		Point at = placed->at;
		Pen pen = mark_pen(drawing->figure, drawing->grid, MARK_LINE, entry->style, false);
		if (entry->kind != MARK_DOTS)
			segment(painter, at, (Point){at.x + LEGEND_SAMPLE, at.y}, pen);
		paint_marker(painter, (Point){at.x + LEGEND_SAMPLE * (entry->kind == MARK_DOTS ? 0.85 : 0.5), at.y},
		             &(Mark){.style = entry->style}, 2, pen.opacity);
		painter->text(painter, (Point){at.x + LEGEND_SAMPLE + 3, at.y + 0.35 * size}, placed->name, (Lettering){size});
	}
}

/* In smaller type where it is longer than its axis. */
static void paint_label(const Drawing *drawing, Point at, const char *label, double room, bool upright)
{
	double size = drawing->grid->type_size;
	if (*label)
		drawing->painter->text(drawing->painter, at, label,
		                       (Lettering){size * fmin(1, room / label_width(label, size)), 0.5, upright});
}

static void paint_axes(const Drawing *drawing, const PanelFrame *frame)
{
	Painter *painter = drawing->painter;
	double size = drawing->grid->type_size;
	Point from = frame->origin, to = {from.x + frame->size.x, from.y + frame->size.y};
	const Pen axis = solid(0x333333, 0.5), grid = solid(0xe4e4e4, 0.35);
	VEC_EACH (tick, frame->x_ticks) {
		double x = frame_place(frame, (Point){tick->value, 0}).x;
		segment(painter, (Point){x, from.y}, (Point){x, to.y}, grid);
		segment(painter, (Point){x, to.y}, (Point){x, to.y + 2}, axis);
		if (*tick->label)
			painter->text(painter, (Point){tick_label_x(frame, tick, size), to.y + size + 1.5}, tick->label,
			              (Lettering){size, 0.5});
	}
	VEC_EACH (tick, frame->y_ticks) {
		double y = frame_place(frame, (Point){0, tick->value}).y;
		segment(painter, (Point){from.x, y}, (Point){to.x, y}, grid);
		segment(painter, (Point){from.x - 2, y}, (Point){from.x, y}, axis);
		if (*tick->label)
			painter->text(painter, (Point){from.x - 3, y + 0.35 * size}, tick->label, (Lettering){size, 1});
	}
	painter->path(painter, (Point[]){from, {from.x, to.y}, to}, 3, axis);
	for (size_t i = 0; i < frame->title.count; i++)
		painter->text(painter, title_place(drawing->grid, frame, i), frame->title.at[i], (Lettering){size, 0.5});
	paint_label(drawing, (Point){(from.x + to.x) / 2, to.y + 2 * size + 3}, frame->x_label, frame->size.x + 10, false);
	paint_label(drawing, (Point){from.x - frame->y_label_offset, (from.y + to.y) / 2}, frame->y_label,
	            frame->size.y + 2 * size, true);
}

static void paint_box(const Drawing *drawing, const PanelFrame *frame, const Mark *mark)
{
	Painter *painter = drawing->painter;
	Point at[5];
	for (size_t i = 0; i < COUNT_OF(at); i++)
		at[i] = frame_place(frame, mark->points.at[i]);
	Pen fill = mark_pen(drawing->figure, drawing->grid, MARK_BAND, mark->style, true);
	uint32_t rgb = fill.style.rgb;
	double reach = 0.32 * frame->size.y / (double)frame->panel->y.names.count, top = at[0].y - reach,
	       bottom = at[0].y + reach;
	const Point corners[] = {{at[1].x, top}, {at[3].x, top}, {at[3].x, bottom}, {at[1].x, bottom}, {at[1].x, top}};
	painter->path(painter, corners, COUNT_OF(corners), fill);
	painter->path(painter, corners, COUNT_OF(corners), solid(rgb, 0.5));
	segment(painter, at[0], at[1], solid(rgb, 0.5));
	segment(painter, at[3], at[4], solid(rgb, 0.5));
	segment(painter, (Point){at[2].x, top}, (Point){at[2].x, bottom}, solid(rgb, 1.3));
}

static void paint_mark(const Drawing *drawing, const PanelFrame *frame, const Mark *mark)
{
	Arena *arena = drawing->arena;
	Pen pen = mark_pen(drawing->figure, drawing->grid, mark->kind, mark->style, frame->panel->y.scale == SCALE_NAMES);
	if (mark->kind != MARK_DOTS) {
		PointList lower = thinned(arena, frame, mark->points), upper = thinned(arena, frame, mark->upper);
		size_t count = lower.count + upper.count;
		Point *points = ARENA_NEW(arena, Point, count);
		for (size_t i = 0; i < count; i++)
			points[i] = frame_place(frame, i < lower.count ? lower.at[i] : upper.at[count - 1 - i]);
		drawing->painter->path(drawing->painter, points, count, pen);
	}
	PointList dots =
	    mark->kind == MARK_DOTS ? mark->points : curve_marker_places(arena, drawing->figure, frame->panel, mark);
	double radius = marker_radius(drawing->grid, frame->panel, mark->kind),
	       opacity = mark->kind == MARK_DOTS && dots.count > 1 ? 0.75 : 1;
	VEC_EACH (dot, dots)
		paint_marker(drawing->painter, frame_place(frame, *dot), mark, radius, opacity * pen.opacity);
}

void paint_page(Painter *painter, const Figure *figure, const PanelGrid *grid, const FigurePage *page)
{
	Arena arena = {0};
	const Drawing drawing = {painter, &arena, figure, grid};
	Point size = page->size;
	painter->path(painter, (Point[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4, solid(0xffffff, 0));
	paint_legend(&drawing, page);
	VEC_EACH (frame, page->frames) {
		paint_axes(&drawing, frame);
		VEC_EACH (mark, frame->panel->marks)
			(mark->kind == MARK_BOX ? paint_box : paint_mark)(&drawing, frame, mark);
	}
	paint_label(&drawing, page->x_label_at, page->x_label, 2 * (size.x - page->x_label_at.x), false);
	paint_label(&drawing, page->y_label_at, page->y_label, size.y, true);
	arena_free(&arena);
}
