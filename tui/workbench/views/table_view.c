/* A table, its result in words, and a figure of the selected row. */
#include "exporters/figure/cell_plot.h"
#include "tui/workbench/widgets/list.h"
#include "tui/workbench/widgets/parts.h"

static void draw_list_and_figure(Workbench *bench, Canvas *canvas, Rect area, bool figure_by_default)
{
	enum { FIGURE_HEIGHT = 9 };
	const Row *row = selected_row(bench);
	const char *kind = current_page(bench)->figure;
	int needed = list_height(current_place(bench)->rows);
	if (kind && row && (figure_by_default || area.height >= 30) != bench->plots_toggled) {
		const Figure *figure = figure_of(bench, kind, (Subject){row->target, row->bug, row->trial});
		int most =
		    figure && figure->panels.at->y.scale == SCALE_NAMES ? panel_height_for_names(figure->panels.at, 2) + 1 : 26;
		int height = CLAMP(area.height - needed, MIN(MAX(area.height * 2 / 5, FIGURE_HEIGHT), area.height - 5), most);
		Rect list = rect_take_top(&area, MIN(needed, area.height - height));
		rect_take_top(&area, area.height > FIGURE_HEIGHT + 2);
		if (figure)
			draw_figure(canvas, inset(area), figure);
		area = list;
	}
	draw_list(bench, canvas, area, current_place(bench), false);
}

void draw_table_view(Workbench *bench, Canvas *canvas, Rect area)
{
	draw_page_tabs(bench, canvas, &area);
	Result result = current_rows(bench);
	if (draw_absence(bench, canvas, &area, result))
		return;
	const Table *table = result.table;
	const Row *row = selected_row(bench);
	const char *findings = names_join(canvas->arena, table->findings, " ");
	draw_brief(bench, canvas, &area, table->brief);
	draw_detail(bench, canvas, &area, row && row->detail ? row->detail : findings);
	int spare = area.height - list_height(table) - (current_page(bench)->figure ? 12 : 1);
	if (row && row->detail && (spare >= 2 || area.height >= 28)) {
		Rect words = inset(area);
		words.height = CLAMP(spare, 2, 5);
		rect_take_top(&area, canvas_paragraph(canvas, words, findings, INK_TEXT) + 1);
	}
	draw_list_and_figure(bench, canvas, area, true);
}

void draw_trials(Workbench *bench, Canvas *canvas, Rect area)
{
	Result result = current_rows(bench);
	if (draw_absence(bench, canvas, &area, result))
		return;
	const Row *row = selected_row(bench);
	draw_brief(bench, canvas, &area, arena_printf(canvas->arena, "%s · in bands by execs/s", result.table->brief));
	draw_detail(bench, canvas, &area, row ? row->detail : NULL);
	draw_list_and_figure(bench, canvas, area, false);
}

void draw_checks(Workbench *bench, Canvas *canvas, Rect area)
{
	const Campaign *campaign = bench->data->campaign;
	const Trial *example = campaign->trials.at;
	Arena *arena = canvas->arena;
	const char *const lines[][2] = {
	    {"layout", arena_printf(arena, "%s: %s → config %s, target %s", campaign->layout, example->path,
	                            example->label[LEVEL_CONFIG], example->label[LEVEL_TARGET])},
	    {"configs", names_in_words(arena, campaign->configs, 20)},
	    {"targets", names_in_words(arena, campaign->targets, 20)},
	};
	EACH (words, lines, COUNT_OF(lines)) {
		Rect line = inset(rect_take_top(&area, canvas->height >= 20));
		canvas_text(canvas, line.x, line.y, line.height ? line.width : 0, (*words)[0], INK_HEADING);
		canvas_text(canvas, line.x + 8, line.y, line.height ? line.width - 8 : 0, (*words)[1], INK_TEXT);
	}
	draw_table_view(bench, canvas, area);
}
