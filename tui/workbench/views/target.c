#include "core/analysis/phases.h"
#include "exporters/figure/cell_plot.h"
#include "exporters/table/cell_table.h"
#include "tui/workbench/widgets/list.h"
#include "tui/workbench/widgets/parts.h"

static bool is_about(const Workbench *bench, const Row *row, const Row *selected)
{
	return row->metric == bench->analysis->metrics.at[0] && text_equal(row->target, selected->target) &&
	       text_equal(row->config, selected->config);
}

/* Beside a result that asks for more trials: how many. */
static const char *sentence_with_power(Workbench *bench, Arena *arena, const Table *table, const Row *selected)
{
	Verdict verdict = verdict_named(row_entry(table, selected, "verdict")->text);
	const Table *power = verdict >= VERDICT_PROMISING && verdict <= VERDICT_NO_EVIDENCE
	                         ? result_of(bench, table_named("power"), false).table
	                         : NULL;
	EACH (row, power ? power->rows.at : NULL, power->rows.count)
		if (is_about(bench, row, selected)) {
			const char *caveats = strstr(selected->detail, "). ");
			size_t length = caveats ? (size_t)(caveats - selected->detail) + 2 : strlen(selected->detail);
			return arena_printf(arena, "%.*s %s%s", (int)length, selected->detail, row->detail,
			                    selected->detail + length);
		}
	return selected->detail;
}

static void draw_horizons(Workbench *bench, Canvas *canvas, Rect line, const Row *selected)
{
	const Table *table = result_of(bench, table_named("horizons"), false).table;
	int x = line.x;
	EACH (row, table ? table->rows.at : NULL, table->rows.count) {
		const Entry *a12 = row_entry(table, row, "a12"), *verdict = row_entry(table, row, "verdict");
		if (!is_about(bench, row, selected) || !known(a12->number))
			continue;
		if (x == line.x)
			x = canvas_text(canvas, x, line.y, line.width,
			                line.width >= 120 ? "Â12 by horizon" : "Â12 by eighths of time", INK_QUIET);
		if (line.width >= 120)
			x = canvas_text(canvas, x, line.y, rect_right(line) - x,
			                arena_printf(canvas->arena, "  %s", row_entry(table, row, "horizon_s")->shown), INK_QUIET);
		const char *sign =
		    is_letter(*verdict->shown) ? " " : arena_span(canvas->arena, verdict->shown, strcspn(verdict->shown, " "));
		x = canvas_text(canvas, x, line.y, rect_right(line) - x, arena_printf(canvas->arena, " %s%s", a12->shown, sign),
		                tone_ink(verdict->tone));
	}
}

static void draw_phases(const Workbench *bench, Canvas *canvas, Rect strip, const Cell *cell)
{
	static const uint32_t shades[PHASE_COUNT] = {L'█', L'▒', L'░'};
	Phase *phases = ARENA_NEW(canvas->arena, Phase, (size_t)strip.width);
	if (!cell || !cell_phase_strip(bench->analysis->settings, cell, phases, (size_t)strip.width))
		return;
	for (int i = 0; i < strip.width; i++)
		canvas_put(canvas, strip.x + i, strip.y, shades[phases[i]], INK_FRAME);
	canvas_text(canvas, rect_right(strip) + 2, strip.y, canvas->width, "█ hot ▒ warm ░ cold", INK_QUIET);
}

static void draw_plots(Workbench *bench, Canvas *canvas, Rect area, const Row *selected)
{
	Subject subject = {.target = buffer_text(&bench->target)};
	const Figure *curve = figure_of(bench, "curve", subject), *box = figure_of(bench, "box", subject);
	bool timed = curve && curve->panels.at->x.scale == SCALE_TIME && bench->analysis->has_metric[METRIC_CORPUS] &&
	             area.height >= 9;
	Rect box_area = !curve ? area : rect_take_right(&area, box && area.width >= 70 ? MAX(area.width * 3 / 8, 30) : 0);
	Rect below = box_area;
	if (box)
		draw_panel(canvas, rect_take_top(&below, panel_height_for_names(box->panels.at, 2) + 1), box->panels.at);
	const Figure *throughput = below.height >= 11 ? figure_of(bench, "throughput", subject) : NULL;
	rect_take_bottom(&below, timed);
	if (throughput)
		draw_panel(canvas, below, throughput->panels.at);
	area.width -= box_area.width ? 2 : 0;
	Rect strip = rect_take_bottom(&area, timed), plot = curve ? draw_panel(canvas, area, curve->panels.at) : (Rect){0};
	if (timed && selected && plot.width > 0)
		draw_phases(bench, canvas, (Rect){plot.x, strip.y, plot.width, 1},
		            scope_cell(analysis_scope(bench->analysis, selected->target), selected->config));
}

void draw_target(Workbench *bench, Canvas *canvas, Rect area)
{
	Result result = current_rows(bench);
	if (draw_absence(bench, canvas, &area, result))
		return;
	const Row *row = selected_row(bench);
	draw_brief(bench, canvas, &area, result.table->brief);
	draw_detail(bench, canvas, &area, row ? sentence_with_power(bench, canvas->arena, result.table, row) : NULL);
	if (bench->analysis->has_metric[METRIC_AUC] && bench->analysis->configs.count > 1 && area.height >= 15) {
		Rect line = inset(rect_take_bottom(&area, 1));
		if (row)
			draw_horizons(bench, canvas, line, row);
	}
	draw_list(bench, canvas, rect_take_bottom(&area, MIN(list_height(result.table), MAX(area.height / 3, 4))),
	          current_place(bench), true);
	rect_take_bottom(&area, area.height > 16);
	draw_plots(bench, canvas, inset(area), row);
}
