#include "tui/widgets/curves.h"

#include "core/analysis/phases.h"
#include "tui/widgets/plots.h"

enum { CURSOR_STEPS = 40, MOST_BANDS = 3 };

Order curves_order(const Workbench *bench)
{
	return (Order){.figure = figure_named("curve"),
	               .target = buffer_text(&bench->target),
	               .stretch = bench->zooms.count ? VEC_LAST(bench->zooms) : (Interval){0},
	               .cursor = bench->curve_cursor};
}

/* Each phase is named where it starts, and a rule of its own kind runs to its end. */
static void lay_phases(const Workbench *bench, Scene *scene, Rect strip, const Cell *cell)
{
	static const struct {
		const char *name;
		uint32_t rule;
	} looks[PHASE_COUNT] = {{"hot", L'━'}, {"warm", L'─'}, {"cold", L'┄'}};
	Phase *phases = ARENA_NEW(&scene->arena, Phase, (size_t)strip.width);
	if (!cell || !cell_phase_strip(bench_analysis(bench)->settings, cell, phases, (size_t)strip.width))
		return;
	for (int start = 0, end = 0, width = strip.width; start < width; start = end) {
		while (end < width && phases[end] == phases[start])
			end++;
		Rect run = rect_take_left(&strip, end - start);
		if (run.width > (int)strlen(looks[phases[start]].name))
			scene_text(scene, &run, looks[phases[start]].name, INK_QUIET);
		scene_fill(scene, run, looks[phases[start]].rule, INK_FRAME);
	}
}

/* Many bands would be a fog, so then only the selected config and its baseline keep theirs. */
static const Panel *with_few_bands(const Workbench *bench, Scene *scene, const Panel *whole, const Row *selected)
{
	const Analysis *analysis = bench_analysis(bench);
	if (analysis->configs.count <= MOST_BANDS)
		return whole;
	int own = selected ? analysis_config_index(analysis, selected->config) : -1,
	    baseline = selected && selected->claim ? analysis_config_index(analysis, selected->claim->baseline) : -1;
	Panel *panel = ARENA_COPY(&scene->arena, whole, 1);
	panel->marks = (__typeof__(panel->marks)){0};
	VEC_EACH (mark, whole->marks)
		if (mark->kind != MARK_BAND || mark->style == own || mark->style == baseline)
			VEC_PUSH(&scene->arena, panel->marks, *mark);
	return panel;
}

void lay_curves(Workbench *bench, Scene *scene, Rect area, Result result, const Row *selected)
{
	const Figure *figure = result_figure(result);
	const Analysis *analysis = bench_analysis(bench);
	bool has_phases = !figure->cursor && !bench->zooms.count && selected && area.height >= 9 &&
	                  figure->panels.at->x.scale == SCALE_TIME && analysis->has_metric[METRIC_CORPUS];
	Rect strip = rect_take_bottom(&area, has_phases);
	Rect plot = lay_panel(scene, area, untitled(scene, with_few_bands(bench, scene, figure->panels.at, selected)));
	scene_spot(scene, plot, (Request){REQUEST_POINT});
	if (has_phases && plot.x - strip.x > (int)strlen("phase"))
		scene_text(scene, &strip, "phase", INK_QUIET);
	if (has_phases && plot.width)
		lay_phases(bench, scene, (Rect){plot.x, strip.y, plot.width, 1},
		           scope_cell(analysis_scope(analysis, selected->target), selected->config));
}

/* The axis as it will be drawn, even if the zoom is newer than the figure. */
static Axis axis_in_force(const Workbench *bench, const Figure *figure)
{
	Axis axis = figure->panels.at->x;
	if (bench->zooms.count) {
		axis.low = axis_value(&axis, VEC_LAST(bench->zooms).low);
		axis.high = axis_value(&axis, VEC_LAST(bench->zooms).high);
	}
	return axis;
}

static double quantity_at(const Axis *axis, double share)
{
	return axis_quantity(axis, axis->low + CLAMP(share, 0, 1) * (axis->high - axis->low));
}

/* The largest round time or count that is no more than the cursor's step there. */
static double grain_at(const Axis *axis, double share)
{
	static const double times_s[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600};
	double step = quantity_at(axis, MIN(share, 0.9) + 1.0 / CURSOR_STEPS) - quantity_at(axis, MIN(share, 0.9));
	if (axis->scale == SCALE_WHOLE)
		return fmax(pow(10, floor(log10(step))), 1);
	double grain = quantity_at(axis, 1) < 10 ? 0.1 : 1;
	EACH (time_s, times_s, COUNT_OF(times_s))
		grain = *time_s <= step ? *time_s : grain;
	return grain;
}

static double round_place(const Axis *axis, double share)
{
	double grain = grain_at(axis, share);
	return CLAMP(round(quantity_at(axis, share) / grain) * grain, quantity_at(axis, 0), quantity_at(axis, 1));
}

static void move_cursor(Workbench *bench, const Axis *axis, double share, int step)
{
	double before = bench->curve_cursor, after = round_place(axis, share + (double)step / CURSOR_STEPS);
	if (after == before)
		after = CLAMP(before + step * grain_at(axis, share), quantity_at(axis, 0), quantity_at(axis, 1));
	bench->curve_cursor = after > 0 ? after : grain_at(axis, 0);
}

static void zoom_to(Workbench *bench, const Axis *axis, double from, double to)
{
	Interval stretch = {round_place(axis, fmin(from, to)), round_place(axis, fmax(from, to))};
	if (stretch.high - stretch.low < 4 * grain_at(axis, 0)) {
		workbench_say(bench, INK_TEXT, "That is too short a stretch to zoom to.");
		return;
	}
	VEC_PUSH(NULL, bench->zooms, stretch);
	if (bench->curve_cursor > 0)
		bench->curve_cursor = CLAMP(bench->curve_cursor, stretch.low, stretch.high);
}

Request curves_handle(Workbench *bench, Request request)
{
	const Figure *figure = result_figure(shelf_get(&bench->shelf, curves_order(bench)));
	if (!figure)
		return request;
	Axis axis = axis_in_force(bench, figure);
	bool has_cursor = bench->curve_cursor > 0;
	double share = has_cursor ? CLAMP(axis_share(&axis, axis_value(&axis, bench->curve_cursor)), 0, 1) : 0.5;
	switch (request.id) {
	case REQUEST_CURSOR_LEFT:
	case REQUEST_CURSOR_RIGHT:
		move_cursor(bench, &axis, share, !has_cursor ? 0 : request.id == REQUEST_CURSOR_LEFT ? -1 : 1);
		break;
	case REQUEST_POINT:
		move_cursor(bench, &axis, request.from, 0);
		break;
	case REQUEST_ZOOM_IN:
		share = request.number ? request.from : share;
		zoom_to(bench, &axis, share / 2, share / 2 + 0.5);
		break;
	case REQUEST_ZOOM_TO:
		zoom_to(bench, &axis, request.from, request.to);
		break;
	case REQUEST_ZOOM_OUT:
		bench->zooms.count -= bench->zooms.count > 0;
		break;
	case REQUEST_BACK:
		if (!has_cursor && !bench->zooms.count)
			return request;
		bench->curve_cursor = 0;
		bench->zooms.count = 0;
		break;
	default:
		return request;
	}
	return (Request){REQUEST_NONE};
}
