#include "tui/widgets/plots.h"

#include "exporters/figure/cell_plot.h"

static void paint_panel(Canvas *canvas, const Piece *piece)
{
	draw_panel(canvas, piece->area, piece->content);
}

Rect lay_panel(Scene *scene, Rect area, const Panel *panel)
{
	scene_add(scene, (Piece){paint_panel, area, panel});
	return panel_data_area(&scene->ruler, area, panel);
}

const Panel *untitled(Scene *scene, const Panel *panel)
{
	Panel *copy = ARENA_COPY(&scene->arena, panel, 1);
	copy->title = "";
	return copy;
}

static void paint_legend(Canvas *canvas, const Piece *piece)
{
	draw_legend(canvas, piece->area, piece->content);
}

static int legend_height(Scene *scene, int width, const Figure *figure)
{
	return draw_legend(&scene->ruler, (Rect){0, 0, width, 0}, figure);
}

void lay_legend(Scene *scene, Rect *area, const Figure *figure, int most)
{
	int height = legend_height(scene, area->width, figure);
	scene_add(scene, (Piece){paint_legend, rect_take_bottom(area, MIN(height, most)), figure});
}

static void lay_panels(Scene *scene, Rect area, const Figure *figure)
{
	enum { LEAST_WIDTH = 30, GOOD_WIDTH = 48, LEAST_HEIGHT = 8, MOST_HEIGHT = 24 };
	int legend_lines = legend_height(scene, area.width, figure), count = (int)figure->panels.count;
	legend_lines = MIN(legend_lines, area.height >= 14 ? 2 : 1);
	int height = area.height - legend_lines;
	if (!count || height < 5)
		return;
	int across = MAX(area.width / GOOD_WIDTH, 1);
	int rows = CLAMP((count + across - 1) / across, 1, MAX(height / LEAST_HEIGHT, 1));
	int columns = MIN((count + rows - 1) / rows, MAX(area.width / LEAST_WIDTH, 1)), width = (area.width + 2) / columns;
	height = MIN(height / rows, figure->panels.at->y.scale == SCALE_NAMES ? height : MOST_HEIGHT);
	for (int i = 0; i < MIN(count, rows * columns); i++)
		lay_panel(scene, (Rect){area.x + i % columns * width, area.y + i / columns * height, width - 2, height},
		          &figure->panels.at[i]);
	Rect legend = {area.x, area.y + rows * height, area.width, legend_lines};
	if (count > rows * columns)
		scene_text_right(scene, &legend, SCENE_TEXT(scene, " %d of %d plots", rows * columns, count), INK_QUIET);
	scene_add(scene, (Piece){paint_legend, legend, figure});
}

void lay_figure(Scene *scene, Rect area, Result result)
{
	bool stale = scene->stale;
	scene->stale = result.stale;
	if (result_figure(result))
		lay_panels(scene, area, result_figure(result));
	scene->stale = stale;
}
