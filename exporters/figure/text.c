#include "core/base/unicode.h"
#include "exporters/figure/cell_plot.h"
#include "exporters/figure/figure_format.h"

enum { PANEL_LINES = 19 };

bool write_text_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)error;
	Arena scratch = {0};
	int width = CLAMP(style.columns, 40, 200);
	VEC_EACH (panel, figure->panels) {
		int height = panel->y.scale == SCALE_NAMES ? panel_height_for_names(panel, 2) : PANEL_LINES;
		Canvas canvas = canvas_new(&scratch, width, height + 1, style.glyphs);
		draw_panel(&canvas, (Rect){0, 0, width, height}, panel);
		canvas_print(out, &canvas);
		arena_free(&scratch);
	}
	Canvas legend = canvas_new(&scratch, width, 0, style.glyphs);
	legend = canvas_new(&scratch, width, draw_legend(&legend, (Rect){0, 0, width, 0}, figure), style.glyphs);
	draw_legend(&legend, (Rect){0, 0, width, legend.height}, figure);
	canvas_print(out, &legend);
	NameList lines = text_wrap(&scratch, glyphs_text(&scratch, style.glyphs, figure->caption), width);
	VEC_EACH (line, lines)
		buffer_printf(out, "%s\n", *line);
	arena_free(&scratch);
	return true;
}
