#include "exporters/figure/painter.h"

#include "core/base/unicode.h"
#include "exporters/figure/figure_format.h"

enum { LONGEST_NAME = 24 };
static const double font_size = 7.5, line_height = 11, name_height = 15, legend_sample = 18, margin = 4;

typedef struct Grid {
	size_t columns, rows;
	Point cell;
	double left; /* of the data within a cell */
} Grid;

typedef struct Frame {
	Painter *painter;
	const Panel *panel;
	Point origin, size; /* the data's top left corner */
} Frame;

/* A generous estimate, as the reader's font is not known. */
static double label_width(const char *text)
{
	return 0.6 * font_size * text_width(text);
}

static TickList y_ticks(Arena *arena, const Panel *panel)
{
	TickList ticks = axis_ticks(arena, &panel->y, 6);
	VEC_EACH (tick, ticks)
		tick->label = shortened_name(arena, tick->label, LONGEST_NAME);
	return ticks;
}

static Grid grid_of(const Figure *figure)
{
	size_t count = figure->panels.count, names = figure_most_names(figure);
	Grid grid = {0};
	VEC_EACH (panel, figure->panels) {
		TickList ticks = y_ticks(figure->arena, panel);
		VEC_EACH (tick, ticks)
			grid.left = fmax(grid.left, label_width(tick->label) + (names ? 9 : 20));
	}
	grid.columns = count == 1 ? 1 : count == 2 || count == 4 || grid.left > 70 ? 2 : count <= 9 || names ? 3 : 4;
	grid.rows = (count + grid.columns - 1) / grid.columns;
	grid.cell.x = count == 1 ? fmax(240, grid.left + 160) : 504 / (double)grid.columns;
	grid.cell.y = names ? (double)names * name_height + 48 : fmax(0.64 * grid.cell.x, 118);
	return grid;
}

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

/* With no painter it only counts the lines. */
static int paint_legend(Painter *painter, const Figure *figure, double width)
{
	double x = 2 * margin;
	int line = 0;
	VEC_EACH (entry, figure->legend) {
		const char *name = shortened_name(figure->arena, entry->name, 2 * LONGEST_NAME - 6);
		double entry_width = legend_sample + 4 + label_width(name);
		if (x > 2 * margin && x + entry_width > width - margin) {
			x = 2 * margin;
			line++;
		}
		double y = margin + (line + 0.5) * line_height;
		if (painter && entry->kind == MARK_DOTS)
			paint_marker(painter, (Point){x + legend_sample - 4, y}, &(Mark){.style = entry->style}, 2.2, 1);
		else if (painter)
			segment(painter, (Point){x, y}, (Point){x + legend_sample, y}, (Pen){print_style(entry->style), 1.2, 1});
		if (painter)
			painter->text(painter, (Point){x + legend_sample + 4, y + 0.35 * font_size}, name, (Lettering){font_size});
		x += entry_width + 8;
	}
	return figure->legend.count ? line + 1 : 0;
}

Point figure_page_size(const Figure *figure)
{
	Grid grid = grid_of(figure);
	double width = grid.cell.x * (double)grid.columns;
	return (Point){ceil(width),
	               ceil(grid.cell.y * (double)grid.rows + paint_legend(NULL, figure, width) * line_height + margin)};
}

static Point place(const Frame *frame, Point point)
{
	return (Point){frame->origin.x + frame->size.x * axis_share(&frame->panel->x, point.x),
	               frame->origin.y + frame->size.y * (1 - axis_share(&frame->panel->y, point.y))};
}

static void paint_axes(Arena *arena, const Frame *frame, double left)
{
	Painter *painter = frame->painter;
	const Panel *panel = frame->panel;
	Point from = frame->origin, to = {from.x + frame->size.x, from.y + frame->size.y};
	const Pen axis = solid(0x333333, 0.6), grid = solid(0xe4e4e4, 0.4);
	TickList ticks = axis_ticks(arena, &panel->x, (int)(frame->size.x / (panel->x.scale <= SCALE_WHOLE ? 34 : 22)));
	VEC_EACH (tick, ticks) {
		double x = place(frame, (Point){tick->value, 0}).x;
		segment(painter, (Point){x, from.y}, (Point){x, to.y}, grid);
		segment(painter, (Point){x, to.y}, (Point){x, to.y + 2.5}, axis);
		painter->text(painter, (Point){x, to.y + line_height}, tick->label, (Lettering){font_size, 0.5});
	}
	ticks = y_ticks(arena, panel);
	VEC_EACH (tick, ticks) {
		double y = place(frame, (Point){0, tick->value}).y;
		if (panel->y.scale != SCALE_NAMES)
			segment(painter, (Point){from.x, y}, (Point){to.x, y}, grid);
		segment(painter, (Point){from.x - 2.5, y}, (Point){from.x, y}, axis);
		painter->text(painter, (Point){from.x - 4.5, y + 0.35 * font_size}, tick->label, (Lettering){font_size, 1});
	}
	painter->path(painter, (Point[]){from, {from.x, to.y}, to}, 3, axis);
	double middle = (from.x + to.x) / 2, room = frame->size.x + 20;
	painter->text(painter, (Point){middle, from.y - 5},
	              shortened_name(arena, panel->title, (int)(room / label_width("m") / 1.15)),
	              (Lettering){font_size + 0.5, 0.5, .bold = true});
	painter->text(painter, (Point){middle, to.y + 2 * line_height}, panel->x.label,
	              (Lettering){font_size * fmin(1, 1.15 * room / label_width(panel->x.label)), 0.5});
	if (*panel->y.label)
		painter->text(painter, (Point){from.x - left + 10, (from.y + to.y) / 2}, panel->y.label,
		              (Lettering){font_size, 0.5, .upright = true});
}

static void paint_box(const Frame *frame, const Mark *mark)
{
	Painter *painter = frame->painter;
	Point at[5];
	for (size_t i = 0; i < COUNT_OF(at); i++)
		at[i] = place(frame, mark->points.at[i]);
	uint32_t rgb = print_style(mark->style).rgb;
	double top = at[0].y - 0.32 * name_height, bottom = at[0].y + 0.32 * name_height;
	const Point corners[] = {{at[1].x, top}, {at[3].x, top}, {at[3].x, bottom}, {at[1].x, bottom}, {at[1].x, top}};
	painter->path(painter, corners, COUNT_OF(corners), (Pen){{.rgb = rgb}, 0, 0.18});
	painter->path(painter, corners, COUNT_OF(corners), solid(rgb, 0.6));
	segment(painter, at[0], at[1], solid(rgb, 0.6));
	segment(painter, at[3], at[4], solid(rgb, 0.6));
	segment(painter, (Point){at[2].x, top}, (Point){at[2].x, bottom}, solid(rgb, 1.5));
}

static void paint_mark(const Frame *frame, const Mark *mark)
{
	Painter *painter = frame->painter;
	bool by_name = frame->panel->y.scale == SCALE_NAMES, under_boxes = frame->panel->marks.at[0].kind == MARK_BOX;
	size_t count = mark->points.count + mark->upper.count;
	Point *points = NEW(Point, count);
	for (size_t i = 0; i < count; i++)
		points[i] = place(frame, i < mark->points.count ? mark->points.at[i] : mark->upper.at[count - 1 - i]);
	PrintStyle style = print_style(mark->style);
	if (mark->kind == MARK_BOX)
		paint_box(frame, mark);
	else if (mark->kind == MARK_BAND)
		painter->path(painter, points, count, (Pen){style, 0, 0.16});
	else if (mark->kind == MARK_DOTS)
		EACH (point, points, count)
			paint_marker(painter, *point, mark,
			             under_boxes ? 1.1
			             : by_name   ? 2.4
			                         : 1.9,
			             by_name && !under_boxes ? 1 : 0.75);
	else if (mark->kind == MARK_RULE)
		painter->path(painter, points, count, (Pen){style, 0.6, 1});
	else
		painter->path(painter, points, count, by_name ? solid(style.rgb, 1.2) : (Pen){style, 1.1, 1});
	free(points);
}

void paint_figure(Painter *painter, const Figure *figure)
{
	Grid grid = grid_of(figure);
	Point page = figure_page_size(figure);
	painter->path(painter, (Point[]){{0, 0}, {page.x, 0}, page, {0, page.y}}, 4, solid(0xffffff, 0));
	double top = margin + paint_legend(painter, figure, page.x) * line_height;
	VEC_EACH (panel, figure->panels) {
		size_t index = (size_t)(panel - figure->panels.at), row = index / grid.columns, column = index % grid.columns;
		Frame frame = {painter,
		               panel,
		               {grid.cell.x * (double)column + grid.left, top + grid.cell.y * (double)row + 17},
		               {grid.cell.x - grid.left - 12, grid.cell.y - 46}};
		paint_axes(figure->arena, &frame, grid.left);
		VEC_EACH (mark, frame.panel->marks)
			paint_mark(&frame, mark);
	}
}
