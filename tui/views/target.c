/* One target: its curves, its trials as box plots, and each config's result. */
#include "exporters/figure/cell_plot.h"
#include "tui/widgets/curves.h"
#include "tui/widgets/list.h"
#include "tui/widgets/panes.h"
#include "tui/widgets/plots.h"

static bool is_about(const Workbench *bench, const Row *row, const Row *selected)
{
	return text_equal(row->target, selected->target) && text_equal(row->config, selected->config) &&
	       row->metric == bench_analysis(bench)->metrics.at[0];
}

/* Beside a result that asks for more trials: how many. */
static const char *sentence_with_power(Workbench *bench, Scene *scene, const Row *selected)
{
	if (!selected->claim || selected->claim->verdict < VERDICT_PROMISING ||
	    selected->claim->verdict > VERDICT_NO_EVIDENCE)
		return selected->detail;
	Result power = shelf_get(&bench->shelf, (Order){.table = table_named("power"), .target = selected->target});
	if (!result_table(power) || power.stale)
		return selected->detail;
	VEC_EACH (row, result_table(power)->rows)
		if (is_about(bench, row, selected))
			return SCENE_TEXT(scene, "%s %s", selected->detail, row->detail);
	return selected->detail;
}

/* Every row gets the room of the longest, so that the plots stay in place while the selection moves. */
static int most_detail_lines(Workbench *bench, Scene *scene, const Table *table, int width)
{
	/* A low screen has no line to spare. */
	if (scene->ruler.height < 22)
		return 0;
	int most = 0;
	VEC_EACH (row, table->rows) {
		int lines = row->detail ? scene_lines(scene, sentence_with_power(bench, scene, row), width) : 0;
		most = MAX(most, lines);
	}
	return most;
}

static void lay_horizons(Workbench *bench, Scene *scene, Rect line, const Row *selected)
{
	Result result = shelf_get(&bench->shelf, (Order){.table = table_named("horizons")});
	const Table *table = result_table(result);
	bool wide = line.width >= 120, first = true;
	if (!table)
		return;
	scene->stale = result.stale;
	VEC_EACH (row, table->rows) {
		const Entry *a12 = row_entry(table, row, "a12"), *verdict = row_entry(table, row, "verdict");
		if (!is_about(bench, row, selected) || !known(a12->number))
			continue;
		if (first)
			scene_text(scene, &line, wide ? "Â12 by horizon" : "Â12 by eighths of time", INK_QUIET);
		first = false;
		if (wide)
			scene_text(scene, &line, SCENE_TEXT(scene, "  %s", row_entry(table, row, "horizon_s")->shown), INK_QUIET);
		const char *sign =
		    is_letter(*verdict->shown) ? " " : arena_span(&scene->arena, verdict->shown, strcspn(verdict->shown, " "));
		scene_text(scene, &line, SCENE_TEXT(scene, " %s%s", a12->shown, sign), tone_ink(verdict->tone));
	}
}

static Order order_of(const Workbench *bench, const char *kind)
{
	return (Order){.figure = figure_named(kind), .target = buffer_text(&bench->target)};
}

static void lay_plots(Workbench *bench, Scene *scene, Rect area, const Row *selected)
{
	Result curve = shelf_get(&bench->shelf, curves_order(bench)),
	       box = shelf_get(&bench->shelf, order_of(bench, "box"));
	bool has_curve = !curve.product || curve.product->figure;
	if (result_figure(curve) && result_figure(curve)->cursor) {
		scene->stale = curve.stale;
		lay_legend(scene, &area, result_figure(curve), 2);
	}
	Rect side = !has_curve
	                ? area
	                : rect_take_right(&area, area.width >= 70 && !bench->zooms.count ? MAX(area.width * 3 / 8, 30) : 0);
	rect_take_right(&area, side.width ? 2 : 0);
	scene->stale = curve.stale;
	if (result_figure(curve))
		lay_curves(bench, scene, area, curve, selected);
	scene->stale = box.stale;
	if (result_figure(box)) {
		const Panel *panel = result_figure(box)->panels.at;
		lay_panel(scene, rect_take_top(&side, panel_height_for_names(panel, 2) + 1), untitled(scene, panel));
	}
	if (side.height < 11 || !side.width)
		return;
	Result throughput = shelf_get(&bench->shelf, order_of(bench, "throughput"));
	scene->stale = throughput.stale;
	if (result_figure(throughput))
		lay_panel(scene, side, untitled(scene, result_figure(throughput)->panels.at));
}

/* The order of asking is the order of computing, so the slow tables come last. */
static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	const Analysis *analysis = bench_analysis(bench);
	const Table *table = rows_or_excuse(bench, scene, &area);
	if (!table)
		return;
	const Row *row = selected_row(bench);
	const Scope *scope = analysis_scope(analysis, buffer_text(&bench->target));
	lay_table_title(bench, scene, &area,
	                SCENE_TEXT(scene, "%s (%zu of %zu)", scope->target, (size_t)(scope - analysis->scopes.at) + 1,
	                           analysis->scopes.count),
	                table->brief);

	shelf_get(&bench->shelf, curves_order(bench));
	shelf_get(&bench->shelf, order_of(bench, "box"));
	lay_tall_detail(bench, scene, &area, row, row ? sentence_with_power(bench, scene, row) : NULL,
	                most_detail_lines(bench, scene, table, inset(area).width));
	Rect horizons =
	    rect_take_bottom(&area, analysis->has_metric[METRIC_AUC] && analysis->configs.count > 1 && area.height >= 15);
	lay_list(bench, scene, rect_take_bottom(&area, MIN(list_height(table), MAX(area.height / 3, 3))), true);
	rect_take_bottom(&area, area.height > 16);
	lay_plots(bench, scene, inset(area), row);

	if (row && horizons.height)
		lay_horizons(bench, scene, inset(horizons), row);
}

static bool shows(const Workbench *bench, const Row *row)
{
	return text_equal(row->target, buffer_text(&bench->target));
}

static Request handle(Workbench *bench, Request request)
{
	const Analysis *analysis = bench_analysis(bench);
	const Row *row = selected_row(bench);
	if (request.id == REQUEST_LEFT || request.id == REQUEST_RIGHT) {
		size_t count = analysis->scopes.count,
		       index = (size_t)(analysis_scope(analysis, buffer_text(&bench->target)) - analysis->scopes.at);
		return (Request){
		    REQUEST_SHOW_TARGET,
		    .text = analysis->scopes.at[(index + (request.id == REQUEST_LEFT ? count - 1 : 1)) % count].target};
	}
	if (request.id == REQUEST_OPEN && row)
		return (Request){REQUEST_ENTER_VIEW, VIEW_CELL};
	return curves_handle(bench, request);
}

static Order exported(Workbench *bench)
{
	Order curves = curves_order(bench);
	const Product *product = shelf_get(&bench->shelf, curves).product;
	curves.cursor = 0;
	return product && !product->figure ? order_of(bench, "box") : curves;
}

const View target_view = {
    .id = VIEW_TARGET,
    .tab = VIEW_TARGET,
    .title = "Target",
    .page_count = 1,
    .bar = {REQUEST_RIGHT, REQUEST_OPEN, REQUEST_CURSOR_LEFT, REQUEST_ZOOM_IN, REQUEST_EXPORT, REQUEST_NEXT_AXIS,
            REQUEST_NEXT_BAND, REQUEST_PICK_METRIC, REQUEST_FIND_TARGET},
    .hidden_columns = "target spark gap",
    .ignores_filter = true,
    .lay_out = lay_out,
    .has_content = has_results,
    .shows = shows,
    .handle = handle,
    .exported = exported,
};
