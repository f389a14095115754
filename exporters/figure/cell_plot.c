#include "exporters/figure/cell_plot.h"

#include "exporters/figure/figure_format.h"

enum { AXIS_LINES = 3 /* the title's, the x axis and its labels */ };

/* Lighter than any line, which a shaded cell is not. */
static uint32_t band_glyph(const Canvas *canvas)
{
	return canvas->glyphs == GLYPHS_ASCII ? '.' : L'·';
}

typedef struct Plot {
	Canvas *canvas;
	const Panel *panel;
	Rect area;
	int lines_per_name;
} Plot;

typedef struct Dot {
	int x, y;
} Dot;

static int dot_x(const Plot *plot, double value)
{
	return (int)lround(fmin(fmax(axis_share(&plot->panel->x, value), 0), 1) * (2 * plot->area.width - 1));
}

static int dot_y(const Plot *plot, double value)
{
	const Axis *axis = &plot->panel->y;
	if (axis->scale == SCALE_NAMES)
		return 4 * plot->lines_per_name * (int)CLAMP((long)axis->names.count - 1 - lround(value), 0, 100000) + 1;
	return (int)lround((1 - fmin(fmax(axis_share(axis, value), 0), 1)) * (4 * plot->area.height - 1));
}

static Dot dot_of(const Plot *plot, Point point)
{
	return (Dot){dot_x(plot, point.x), dot_y(plot, point.y)};
}

static CanvasCell *cell_under(const Plot *plot, Dot dot)
{
	return canvas_cell(plot->canvas, plot->area.x + dot.x / 2, plot->area.y + dot.y / 4);
}

static CanvasCell *put_at(const Plot *plot, Dot dot, uint32_t character, Ink ink)
{
	if (dot.y / 4 >= plot->area.height)
		return NULL;
	canvas_put(plot->canvas, plot->area.x + dot.x / 2, plot->area.y + dot.y / 4, character, ink);
	return cell_under(plot, dot);
}

static unsigned dots_at(const Plot *plot, Dot dot)
{
	const CanvasCell *cell = cell_under(plot, dot);
	return cell ? cell->dots : 0;
}

static void set_dot(const Plot *plot, Dot dot, int style)
{
	Glyphs glyphs = plot->canvas->glyphs;
	unsigned dots = dots_at(plot, dot) | 1U << (2 * (dot.y % 4) + dot.x % 2);
	CanvasCell *cell =
	    put_at(plot, dot, glyphs == GLYPHS_ASCII ? glyph_of_config(glyphs, style) : glyph_of_dots(glyphs, dots),
	           config_ink(style));
	if (cell)
		cell->dots = (uint8_t)dots;
}

static void draw_line(const Plot *plot, const Mark *mark)
{
	for (size_t i = 0; i < mark->points.count; i++) {
		Dot from = dot_of(plot, mark->points.at[i ? i - 1 : 0]), to = dot_of(plot, mark->points.at[i]);
		int steps = MAX(MAX(abs(to.x - from.x), abs(to.y - from.y)), 1);
		for (int step = 0; step <= steps; step++) {
			Dot dot = {from.x + (int)lround((double)(to.x - from.x) * step / steps),
			           from.y + (int)lround((double)(to.y - from.y) * step / steps)};
			if (plot->lines_per_name)
				put_at(plot, dot, L'─', config_ink(mark->style));
			else
				set_dot(plot, dot, mark->style);
		}
	}
}

/* Signs along a curve tell it from the others without colour. Each config's stand at other places. */
static void sign_line(const Plot *plot, const Mark *mark)
{
	enum { SPACING = 22 };
	Series series = {mark->points.at, mark->points.count, RULE_LINE};
	const Axis *axis = &plot->panel->x;
	for (int x = plot->area.width - 1 - mark->style * 3 % MIN(SPACING, plot->area.width); x >= 0 && mark->style >= 0;
	     x -= SPACING) {
		double value = axis->low + (axis->high - axis->low) * (x + 0.5) / plot->area.width;
		if (value >= series_point(series, 0).x && value <= VEC_LAST(mark->points).x)
			put_at(plot, (Dot){2 * x, dot_y(plot, series_value_at(series, value))},
			       glyph_of_config(plot->canvas->glyphs, mark->style), config_ink(mark->style));
	}
}

static void draw_band(const Plot *plot, const Mark *mark)
{
	Series lower = {mark->points.at, mark->points.count, RULE_LINE},
	       upper = {mark->upper.at, mark->upper.count, RULE_LINE};
	const Axis *axis = &plot->panel->x;
	for (int x = dot_x(plot, series_point(lower, 0).x) / 2; x <= dot_x(plot, VEC_LAST(mark->points).x) / 2; x++) {
		double value = axis->low + (axis->high - axis->low) * (x + 0.5) / plot->area.width;
		int top = dot_y(plot, series_value_at(upper, value)), bottom = dot_y(plot, series_value_at(lower, value));
		/* A cell is shaded when the band covers its middle. A neutral band has no line, so it always gets one cell. */
		for (int y = top / 4; y <= bottom / 4; y++) {
			bool covered = (top <= 4 * y + 2 && bottom >= 4 * y + 1) || (mark->style < 0 && y == (top + bottom) / 8);
			CanvasCell *cell = covered ? put_at(plot, (Dot){2 * x, 4 * y}, band_glyph(plot->canvas),
			                                    mark->style < 0 ? INK_QUIET : config_ink(mark->style))
			                           : NULL;
			if (cell)
				cell->faint = mark->style >= 0;
		}
	}
}

static void draw_box(const Plot *plot, const Mark *mark)
{
	int x[5], y = dot_y(plot, mark->points.at[0].y);
	Ink ink = config_ink(mark->style);
	for (size_t i = 0; i < COUNT_OF(x); i++)
		x[i] = dot_x(plot, mark->points.at[i].x) / 2;
	for (int at = x[0]; at <= x[4]; at++)
		put_at(plot, (Dot){2 * at, y},
		       at == x[2]                 ? L'█'
		       : at >= x[1] && at <= x[3] ? L'▒'
		       : at == x[0]               ? L'├'
		       : at == x[4]               ? L'┤'
		                                  : L'─',
		       ink);
}

/* Under a box, trials stack up in its second line; with one line, those on the whiskers are shown there. */
static void draw_trial_dot(const Plot *plot, Dot dot, int style)
{
	const CanvasCell *cell = cell_under(plot, dot);
	if (plot->lines_per_name < 2) {
		if (cell && (cell->character == L'─' || cell->character == '-'))
			put_at(plot, dot, L'•', config_ink(style));
		return;
	}
	dot.y += 3;
	if (plot->canvas->glyphs != GLYPHS_BRAILLE) {
		CanvasCell *marked = put_at(plot, dot, dots_at(plot, dot) ? ':' : '.', config_ink(style));
		if (marked)
			marked->dots = 1;
		return;
	}
	while (dot.y % 4 < 3 && dots_at(plot, dot) >> (2 * (dot.y % 4) + dot.x % 2) & 1)
		dot.y++;
	set_dot(plot, dot, style);
}

static void draw_dots(const Plot *plot, const Mark *mark)
{
	VEC_EACH (point, mark->points) {
		Dot dot = dot_of(plot, *point);
		if (plot->panel->marks.at[0].kind == MARK_BOX) {
			draw_trial_dot(plot, dot, mark->style);
			continue;
		}
		CanvasCell *cell = put_at(plot, dot, mark->hollow ? L'×' : glyph_of_config(plot->canvas->glyphs, mark->style),
		                          mark->pointed ? INK_CURRENT_TAB : config_ink(mark->style));
		if (cell)
			cell->bold = mark->pointed;
	}
}

static void draw_rule(const Plot *plot, const Mark *mark)
{
	for (int y = 0, x = dot_x(plot, mark->points.at[0].x); y < plot->area.height; y++) {
		const CanvasCell *cell = cell_under(plot, (Dot){x, 4 * y});
		if (cell && (cell->character == ' ' || cell->faint))
			put_at(plot, (Dot){x, 4 * y}, L'┊', INK_QUIET);
	}
}

static void draw_x_axis(const Plot *plot, Rect area)
{
	Canvas *canvas = plot->canvas;
	int y = rect_bottom(plot->area), free_from = area.x;
	canvas_fill(canvas, (Rect){plot->area.x, y, plot->area.width, 1}, L'─', INK_FRAME);
	canvas_put(canvas, plot->area.x - 1, y, L'└', INK_FRAME);
	TickList ticks = axis_ticks(canvas->arena, &plot->panel->x, plot->area.width / 8);
	VEC_EACH (tick, ticks) {
		int x = plot->area.x + dot_x(plot, tick->value) / 2, width = canvas_measure(canvas, tick->label),
		    start = MIN(x - width / 2, rect_right(area) - width);
		canvas_put(canvas, x, y, L'┬', INK_FRAME);
		if (start >= free_from)
			free_from = canvas_text(canvas, start, y + 1, width, tick->label, INK_QUIET) + 1;
	}
}

/* "lua · edges by time (minutes)" */
static void draw_title(Canvas *canvas, Rect area, const Panel *panel)
{
	const char *axes =
	    *panel->y.label ? arena_printf(canvas->arena, "%s by %s", panel->y.label, panel->x.label) : panel->x.label;
	int x = canvas_text(canvas, area.x, area.y, area.width, panel->title, INK_HEADING);
	canvas_text(canvas, x, area.y, rect_right(area) - x,
	            *panel->title ? arena_printf(canvas->arena, " · %s", axes) : axes, INK_QUIET);
}

int panel_height_for_names(const Panel *panel, int lines_per_name)
{
	return (int)panel->y.names.count * lines_per_name + AXIS_LINES;
}

/* Its area is empty if there is too little room. The ticks are those of the y axis, with labels that fit. */
static Plot plan_plot(const Canvas *canvas, Rect area, const Panel *panel, TickList *ticks)
{
	Plot plot = {.panel = panel};
	if (area.height < AXIS_LINES + 1 || area.width < 16)
		return plot;
	plot.area = (Rect){.y = area.y + 1, .height = area.height - AXIS_LINES};
	if (panel->y.scale == SCALE_NAMES) {
		plot.lines_per_name = plot.area.height >= 2 * (int)panel->y.names.count ? 2 : 1;
		plot.area.height = MIN(plot.area.height, plot.lines_per_name * (int)panel->y.names.count);
	}
	*ticks = axis_ticks(canvas->arena, &panel->y, (plot.area.height + 1) / 2);
	int label_width = 0;
	VEC_EACH (tick, *ticks) {
		tick->label = shortened_name(canvas->arena, tick->label, area.width / 3);
		label_width = CLAMP(canvas_measure(canvas, tick->label), label_width, area.width / 3);
	}
	plot.area.x = area.x + label_width + 2;
	plot.area.width = rect_right(area) - plot.area.x;
	return plot;
}

Rect panel_data_area(const Canvas *canvas, Rect area, const Panel *panel)
{
	return plan_plot(canvas, area, panel, &(TickList){0}).area;
}

void draw_panel(Canvas *canvas, Rect area, const Panel *panel)
{
	static void (*const painters[])(const Plot *, const Mark *) = {draw_band, draw_box, draw_line, draw_dots,
	                                                               draw_rule};
	TickList ticks = {0};
	Plot plot = plan_plot(canvas, area, panel, &ticks);
	if (!plot.area.width)
		return;
	plot.canvas = canvas;
	int label_width = plot.area.x - area.x - 2;
	const char *cut = plot.lines_per_name && (size_t)plot.area.height < panel->y.names.count
	                      ? arena_printf(canvas->arena, " %d of %zu", plot.area.height, panel->y.names.count)
	                      : "";
	Rect title = area, corner = rect_take_right(&title, (int)strlen(cut));
	draw_title(canvas, title, panel);
	canvas_text(canvas, corner.x, corner.y, corner.width, cut, INK_WARNING);
	canvas_fill(canvas, (Rect){plot.area.x - 1, plot.area.y, 1, plot.area.height}, L'│', INK_FRAME);
	VEC_EACH (tick, ticks) {
		int y = plot.area.y + dot_y(&plot, tick->value) / 4;
		if (y >= rect_bottom(plot.area))
			continue;
		canvas_fill(canvas, (Rect){area.x, y, label_width, 1}, ' ', INK_TEXT);
		canvas_text(canvas, area.x + MAX(label_width - canvas_measure(canvas, tick->label), 0), y, label_width,
		            tick->label, plot.lines_per_name ? INK_TEXT : INK_QUIET);
		if (!plot.lines_per_name)
			canvas_put(canvas, plot.area.x - 1, y, L'┤', INK_FRAME);
	}
	draw_x_axis(&plot, area);
	VEC_EACH (mark, panel->marks)
		painters[mark->kind](&plot, mark);
	VEC_EACH (mark, panel->marks)
		if (mark->kind == MARK_LINE && !plot.lines_per_name)
			sign_line(&plot, mark);
}

int draw_legend(Canvas *canvas, Rect area, const Figure *figure)
{
	const char *cursor = figure->cursor ? arena_printf(canvas->arena, "at %s:", figure->cursor) : "";
	int x = *cursor ? canvas_measure(canvas, cursor) + 2 : 0, line = 0;
	if (area.height)
		canvas_text(canvas, area.x, area.y, area.width, cursor, INK_TITLE);
	VEC_EACH (entry, figure->legend) {
		int reading_width = entry->reading ? canvas_measure(canvas, entry->reading) + 1 : 0,
		    width = MIN(canvas_measure(canvas, entry->name) + 2 + reading_width, area.width);
		if (x && x + width > area.width) {
			x = 0;
			line++;
		}
		if (line < area.height) {
			canvas_put(canvas, area.x + x, area.y + line,
			           entry->kind == MARK_BAND ? band_glyph(canvas) : glyph_of_config(canvas->glyphs, entry->style),
			           config_ink(entry->style));
			int end =
			    canvas_text(canvas, area.x + x + 2, area.y + line, width - 2 - reading_width, entry->name, INK_TEXT);
			if (entry->reading)
				canvas_text(canvas, end + 1, area.y + line, reading_width, entry->reading, config_ink(entry->style));
		}
		x += width + 2;
	}
	return figure->legend.count ? line + 1 : 0;
}
