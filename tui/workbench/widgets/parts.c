#include "tui/workbench/widgets/parts.h"

#include "exporters/figure/cell_plot.h"

Rect inset(Rect area)
{
	return (Rect){area.x + 1, area.y, MAX(area.width - 2, 0), area.height};
}

void draw_brief(Workbench *bench, Canvas *canvas, Rect *area, const char *brief)
{
	Rect line = inset(rect_take_top(area, 1));
	const Buffer *sort = &current_place(bench)->sort;
	NameList marks = {0};
	if (*current_filter(bench))
		VEC_PUSH(canvas->arena, marks, arena_printf(canvas->arena, "/%s", bench->filter.bytes));
	if (sort->length)
		VEC_PUSH(
		    canvas->arena, marks,
		    arena_printf(canvas->arena, "%s%s", *sort->bytes == '-' ? "↓" : "↑", sort->bytes + (*sort->bytes == '-')));
	const char *right = names_join(canvas->arena, marks, " ");
	Rect corner = rect_take_right(&line, MIN(canvas_measure(canvas, right), line.width / 2));
	canvas_text(canvas, corner.x, corner.y, corner.width, right, INK_WARNING);
	canvas_text(canvas, line.x, line.y, line.width - (corner.width > 0), brief, INK_QUIET);
}

void draw_page_tabs(Workbench *bench, Canvas *canvas, Rect *area)
{
	const View *view = &views[bench->view];
	if (view->page_count < 2)
		return;
	Rect line = inset(rect_take_top(area, 1));
	int x = line.x;
	EACH (page, view->pages, view->page_count) {
		bool current = page == current_page(bench);
		x = canvas_text(canvas, x, line.y, rect_right(line) - x,
		                arena_printf(canvas->arena, current ? "[%s] " : " %s  ", page->table),
		                current ? INK_TITLE : INK_TAB);
	}
}

void draw_detail(Workbench *bench, Canvas *canvas, Rect *area, const char *text)
{
	Rect lines = inset(rect_take_bottom(area, canvas->height < 20 || canvas->width >= 150 ? 2 : 3));
	if (canvas->height >= 30)
		canvas_fill(canvas, inset(rect_take_bottom(area, 1)), L'─', INK_FRAME);
	canvas_paragraph(canvas, lines,
	                 bench->message.length ? bench->message.bytes
	                 : text                ? text
	                                       : "",
	                 bench->message.length ? bench->message_ink : INK_TEXT);
}

bool draw_absence(Workbench *bench, Canvas *canvas, Rect *area, Result result)
{
	if (result.table)
		return false;
	draw_detail(bench, canvas, area, NULL);
	rect_take_top(area, 1);
	canvas_paragraph(canvas, inset(inset(*area)),
	                 result.problem ? arena_printf(canvas->arena, "Nothing to show here: %s.", result.problem)
	                                : "Computing…",
	                 INK_QUIET);
	return true;
}

void draw_figure(Canvas *canvas, Rect area, const Figure *figure)
{
	enum { LEAST_WIDTH = 30, GOOD_WIDTH = 48, LEAST_HEIGHT = 9, MOST_HEIGHT = 24 };
	int legend_lines = MIN(draw_legend(canvas, (Rect){0, 0, area.width, 0}, figure), area.height >= 14 ? 2 : 1),
	    count = (int)figure->panels.count;
	int height = area.height - legend_lines;
	if (!count || height < 5)
		return;
	int across = MAX(area.width / GOOD_WIDTH, 1);
	int rows = CLAMP((count + across - 1) / across, 1, MAX(height / LEAST_HEIGHT, 1));
	int columns = MIN((count + rows - 1) / rows, MAX(area.width / LEAST_WIDTH, 1)), width = (area.width + 2) / columns;
	height = MIN(height / rows, MOST_HEIGHT);
	for (int i = 0; i < MIN(count, rows * columns); i++)
		draw_panel(canvas, (Rect){area.x + i % columns * width, area.y + i / columns * height, width - 2, height},
		           &figure->panels.at[i]);
	Rect legend = {area.x, area.y + rows * height, area.width, legend_lines};
	const char *more = count > rows * columns && legend_lines
	                       ? arena_printf(canvas->arena, "%d of %d plots", rows * columns, count)
	                       : "";
	Rect corner = rect_take_right(&legend, (int)strlen(more));
	canvas_text(canvas, corner.x, corner.y, corner.width, more, INK_QUIET);
	draw_legend(canvas, legend, figure);
}
