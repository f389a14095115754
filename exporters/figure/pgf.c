/* pgfplots floats, with curves thinned to what TeX can hold. */
#include "config.h"

#include "exporters/figure/figure_format.h"
#include "exporters/figure/strokes.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/standalone.h"

typedef struct PgfPicture {
	Buffer *out;
	Arena *arena;
	const Figure *figure;
	const PanelGrid *grid;
} PgfPicture;

static void add_points(Buffer *out, PointList points, bool backwards)
{
	for (size_t step = 0; step < points.count; step++) {
		Point point = points.at[backwards ? points.count - 1 - step : step];
		buffer_printf(out, "(%.7g,%.7g) ", point.x, point.y);
	}
}

static const char *color_of(Arena *arena, int style)
{
	uint32_t rgb = print_style(style).rgb;
	return arena_printf(arena, "color={rgb,255:red,%u;green,%u;blue,%u}", rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
}

static const char *stroke_of(Arena *arena, Pen pen)
{
	Buffer text = {0};
	buffer_printf(&text, "line width=%.2fpt,opacity=%g,%s", pen.width, pen.opacity,
	              pen.style.dash_count ? "dash pattern=" : "solid");
	for (int i = 0; i < pen.style.dash_count; i++)
		buffer_printf(&text, "%s %.2fpt ", i % 2 ? "off" : "on", pen.style.dashes[i]);
	return buffer_finish(&text, arena);
}

static const char *marker_of(const Mark *mark)
{
	static const char *const names[MARKER_COUNT] = {"*", "diamond*", "square*", "triangle*", "pentagon*"};
	return mark->hollow ? "x" : names[print_style(mark->style).marker];
}

static void add_box(const PgfPicture *sheet, const Mark *mark)
{
	const Point *at = mark->points.at;
	const char *color = color_of(sheet->arena, mark->style);
	double y = at->y, low = y - 0.32, high = y + 0.32;
	buffer_printf(sheet->out, "\\filldraw[%s,fill opacity=0.18] (%.7g,%g) rectangle (%.7g,%g);\n", color, at[1].x, low,
	              at[3].x, high);
	buffer_printf(sheet->out, "\\draw[%s] (%.7g,%g) -- (%.7g,%g) (%.7g,%g) -- (%.7g,%g);\n", color, at[0].x, y, at[1].x,
	              y, at[3].x, y, at[4].x, y);
	buffer_printf(sheet->out, "\\draw[%s,line width=1.2pt] (%.7g,%g) -- (%.7g,%g);\n", color, at[2].x, low, at[2].x,
	              high);
}

static void add_mark(const PgfPicture *sheet, const PanelFrame *frame, const Mark *mark)
{
	Buffer *out = sheet->out;
	Arena *arena = sheet->arena;
	const char *color = color_of(arena, mark->style);
	Pen pen = mark_pen(sheet->figure, sheet->grid, mark->kind, mark->style, frame->panel->y.scale == SCALE_NAMES);
	if (mark->kind != MARK_DOTS) {
		buffer_printf(out, "\\addplot[%s,%s] coordinates {", color,
		              mark->kind == MARK_BAND ? arena_printf(arena, "fill,draw=none,fill opacity=%g", pen.opacity)
		                                      : stroke_of(arena, pen));
		add_points(out, thinned(arena, frame, mark->points), false);
		add_points(out, thinned(arena, frame, mark->upper), true);
		buffer_add(out, mark->kind == MARK_BAND ? "} -- cycle;\n" : "};\n");
	}
	PointList dots =
	    mark->kind == MARK_DOTS ? mark->points : curve_marker_places(arena, sheet->figure, frame->panel, mark);
	if (!dots.count)
		return;
	buffer_printf(out, "\\addplot[%s,only marks,mark=%s,mark size=%.2fpt,opacity=%g] coordinates {", color,
	              marker_of(mark), 0.8 * marker_radius(sheet->grid, frame->panel, mark->kind), 0.8 * pen.opacity);
	add_points(out, dots, false);
	buffer_add(out, "};\n");
}

static void add_axis(const PgfPicture *sheet, char name, const Axis *axis, TickList ticks)
{
	Buffer *out = sheet->out;
	buffer_printf(out, "%cmin=%.9g,%cmax=%.9g,%ctick=%s", name, axis->low, name, axis->high, name,
	              ticks.count ? "{" : "{\\empty");
	VEC_EACH (tick, ticks)
		buffer_printf(out, "%s%.9g", tick == ticks.at ? "" : ",", tick->value);
	/* Those of the x axis are placed as in every other format. */
	if (name == 'x') {
		buffer_add(out, "},xticklabel=\\empty,\n");
		return;
	}
	buffer_add(out, "},yticklabels={");
	VEC_EACH (tick, ticks) {
		buffer_add(out, tick == ticks.at ? "{" : ",{");
		latex_add_named(out, tick->label, sheet->figure->print.macros);
		buffer_add_char(out, '}');
	}
	buffer_add(out, "},\n");
}

static void add_text(const PgfPicture *sheet, Point at, const char *options, const char *text)
{
	if (!*text)
		return;
	buffer_printf(sheet->out, "\\node[inner sep=0,anchor=base%s] at (%.1fpt,%.1fpt) {", options, at.x, -at.y);
	latex_add_named(sheet->out, text, sheet->figure->print.macros);
	buffer_add(sheet->out, "};\n");
}

static void add_panel(const PgfPicture *sheet, const PanelFrame *frame)
{
	Buffer *out = sheet->out;
	Point from = frame->origin, size = frame->size;
	buffer_printf(out,
	              "\\begin{axis}[at={(%.1fpt,%.1fpt)},anchor=north west,scale only axis,width=%.1fpt,height=%.1fpt,"
	              "axis x line*=bottom,axis y line*=left,tick align=outside,major tick length=2pt,tick label "
	              "style={inner sep=1pt},"
	              "scaled ticks=false,grid=major,grid style={black!10},clip=false,\n",
	              from.x, -from.y, size.x, size.y);
	add_axis(sheet, 'x', &frame->panel->x, frame->x_ticks);
	add_axis(sheet, 'y', &frame->panel->y, frame->y_ticks);
	buffer_add(out, "]\n");
	VEC_EACH (mark, frame->panel->marks)
		if (mark->kind == MARK_BOX)
			add_box(sheet, mark);
		else
			add_mark(sheet, frame, mark);
	buffer_add(out, "\\end{axis}\n");
	VEC_EACH (tick, frame->x_ticks)
		add_text(
		    sheet,
		    (Point){tick_label_x(frame, tick, sheet->grid->type_size), from.y + size.y + sheet->grid->type_size + 1.5},
		    "", tick->label);
	for (size_t i = 0; i < frame->title.count; i++)
		add_text(sheet, title_place(sheet->grid, frame, i), "", frame->title.at[i]);
	add_text(sheet, (Point){from.x + size.x / 2, from.y + size.y + 2 * sheet->grid->type_size + 3}, "", frame->x_label);
	add_text(sheet, (Point){from.x - frame->y_label_offset, from.y + size.y / 2}, ",rotate=90", frame->y_label);
}

static void add_legend(const PgfPicture *sheet, const FigurePage *page)
{
	VEC_EACH (placed, page->legend) {
		int style = placed->entry->style;
		const char *color = color_of(sheet->arena, style);
		Point at = placed->at;
		if (placed->entry->kind != MARK_DOTS)
			buffer_printf(sheet->out, "\\draw[%s,%s] (%.1fpt,%.1fpt) -- ++(%gpt,0);\n", color,
			              stroke_of(sheet->arena, mark_pen(sheet->figure, sheet->grid, MARK_LINE, style, false)), at.x,
			              -at.y, LEGEND_SAMPLE);
		buffer_printf(sheet->out, "\\draw[%s,mark=%s,mark size=1.6pt] plot coordinates {(%.1fpt,%.1fpt)};\n", color,
		              marker_of(&(Mark){.style = style}), at.x + LEGEND_SAMPLE / 2, -at.y);
		add_text(sheet, (Point){at.x + LEGEND_SAMPLE + 3, at.y + 0.35 * sheet->grid->type_size}, " west", placed->name);
	}
}

static void add_page(const PgfPicture *sheet, const FigurePage *page)
{
	double size = sheet->grid->type_size;
	buffer_printf(sheet->out, "\\begin{tikzpicture}[font=\\fontsize{%.1f}{%.1f}\\selectfont]\n", size, size + 1);
	add_legend(sheet, page);
	VEC_EACH (frame, page->frames)
		add_panel(sheet, frame);
	add_text(sheet, page->x_label_at, "", page->x_label);
	add_text(sheet, page->y_label_at, ",rotate=90", page->y_label);
	buffer_printf(sheet->out, "\\pgfresetboundingbox\n\\path (0,0) rectangle (%.1fpt,%.1fpt);\n\\end{tikzpicture}\n",
	              page->size.x, -page->size.y);
}

bool write_pgf_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)error;
	Arena arena = {0};
	PanelGrid grid = figure_grid(&arena, figure, true);
	latex_begin(out, &figure->print, "pgfplots", style.standalone);
	for (size_t i = 0; i < grid.pages.count; i++) {
		float_begin(out, figure, grid.pages.at[i].size.x);
		add_page(&(PgfPicture){out, &arena, figure, &grid}, &grid.pages.at[i]);
		float_end(out, figure, grid.pages.at[i].size.x, i);
	}
	latex_end(out, style.standalone);
	arena_free(&arena);
	return true;
}
