#include "tui/widgets/list_and_plot.h"

#include "exporters/figure/cell_plot.h"
#include "tui/widgets/plots.h"

Order selected_figure(Workbench *bench)
{
	const Row *row = selected_row(bench);
	const char *kind = current_page(bench)->figure;
	if (!row || !kind)
		return (Order){0};
	return (Order){.figure = figure_named(kind),
	               .target = row->target,
	               .bug = row->bug,
	               .trial = row->trial ? row->trial->id : NULL};
}

static Result first_panel(Scene *scene, Result result)
{
	if (!result_figure(result))
		return result;
	Figure *figure = ARENA_COPY(&scene->arena, result_figure(result), 1);
	figure->panels.count = MIN(figure->panels.count, 1);
	result.product = ARENA_COPY(&scene->arena, &(Product){.figure = figure}, 1);
	return result;
}

void lay_list_and_plot(Workbench *bench, Scene *scene, Rect area, bool by_default)
{
	enum { FIGURE_HEIGHT = 9, MOST_FIGURE_HEIGHT = 26 };
	Order order = selected_figure(bench);
	int needed = list_height(current_rows(bench));
	if (order.figure &&
	    ((by_default && area.height >= FIGURE_HEIGHT + 4) || area.height >= 30) != bench->plots_toggled) {
		Result result = shelf_get(&bench->shelf, order);
		const Figure *figure = result_figure(result);
		int most = figure && figure->panels.at->y.scale == SCALE_NAMES
		               ? panel_height_for_names(figure->panels.at, 2) + 1
		               : MOST_FIGURE_HEIGHT;
		int height = CLAMP(area.height - needed, MIN(MAX(area.height * 2 / 5, FIGURE_HEIGHT), area.height - 4), most);
		Rect list = rect_take_top(&area, MIN(needed, area.height - height));
		rect_take_top(&area, area.height > FIGURE_HEIGHT + 2);
		lay_figure(scene, inset(area), current_page(bench)->shows_one_panel ? first_panel(scene, result) : result);
		area = list;
	}
	lay_list(bench, scene, area, false);
}
