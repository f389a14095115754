#include "core/analysis/curves.h"
#include "core/figures/figures.h"
#include "core/present/method.h"

enum { CURVE_STEPS = 120 };

/* What the x axis means. */
typedef struct Abscissa {
	Axis axis;
	double unit;
	MetricId metric;
} Abscissa;

static bool has_own_curve(MetricId metric)
{
	return metric == METRIC_CORPUS || metric == METRIC_CRASHES || metric == METRIC_BUGS;
}

static Abscissa abscissa_of(const Settings *settings, const Scope *scope, MetricId metric)
{
	Abscissa x = {.unit = 1, .metric = has_own_curve(metric) ? metric : METRIC_FINAL};
	if ((settings->axis == AXIS_EXECUTIONS || metric == METRIC_FINAL_AT_EXECS) && x.metric == METRIC_FINAL) {
		x.axis = (Axis){"executions", SCALE_NUMBER, 0, scope->equal_executions};
	} else if (settings->axis == AXIS_LOG_TIME) {
		double first_s = scope->horizon_s;
		EACH (member, scope->members, scope->count)
			if (member->coverage && member->coverage->curve.series.count)
				first_s = fmin(first_s, member->coverage->curve.series.points[0].x);
		x.axis = (Axis){"time (log scale)", SCALE_LOG_TIME, log10(fmin(fmax(first_s, 1), scope->horizon_s / 10)),
		                log10(scope->horizon_s)};
	} else {
		x.axis = time_axis(scope->horizon_s, &x.unit);
	}
	return x;
}

static Description describe_at(const Cell *cell, const Abscissa *x, double place)
{
	if (x->axis.scale == SCALE_NUMBER)
		return cell_describe(cell, (Selection){0}, member_coverage_after, &place);
	Reading reading = {.metric = x->metric,
	                   .horizon_s = x->axis.scale == SCALE_LOG_TIME ? pow(10, place) : place * x->unit};
	return cell_describe(cell, (Selection){0}, member_progress, &reading);
}

static void add_cell(Arena *arena, Panel *panel, const Analysis *analysis, const Cell *cell, const Abscissa *x,
                     Extent *trials)
{
	const Settings *settings = analysis->settings;
	int style = analysis_config_index(analysis, cell->config);
	Mark line = {.kind = MARK_LINE, .style = style}, band = {.kind = MARK_BAND, .style = style};
	bool full = settings->band == BAND_MIN_MAX;
	size_t begun = describe_at(cell, x, x->axis.high).count;
	if (begun)
		extent_add(trials, (double)begun);
	for (int step = 0; step <= CURVE_STEPS; step++) {
		/* Closer together early on, where curves bend. */
		double share = (double)step / CURVE_STEPS;
		share = x->axis.scale == SCALE_LOG_TIME ? share : share * (0.3 + 0.7 * share);
		double place = step == CURVE_STEPS ? x->axis.high : x->axis.low + share * (x->axis.high - x->axis.low);
		Description about = describe_at(cell, x, place);
		/* The first trials to write a row are no sample of all. */
		if (2 * about.count <= begun || !about.count)
			continue;
		VEC_PUSH(arena, line.points, (Point){place, description_center(about, settings->center)});
		if (settings->band == BAND_NONE || about.count < 2)
			continue;
		VEC_PUSH(arena, band.points, (Point){place, full ? about.min : about.q1});
		VEC_PUSH(arena, band.upper, (Point){place, full ? about.max : about.q3});
	}
	VEC_PUSH(arena, panel->marks, band);
	VEC_PUSH(arena, panel->marks, line);
}

static void add_panel(Figure *figure, const Analysis *analysis, const Scope *scope, MetricId metric, Extent *trials)
{
	Abscissa x = abscissa_of(analysis->settings, scope, metric);
	if (!(scope->horizon_s > 0) || !(x.axis.high > x.axis.low))
		return;
	bool covers = x.metric == METRIC_FINAL;
	Panel panel = {
	    .title = scope->target, .x = x.axis, .y.label = covers ? scope->unit : metrics[x.metric].before_unit};
	VEC_EACH (cell, scope->cells)
		if (!covers || !cell->off_scale)
			add_cell(figure->arena, &panel, analysis, cell, &x, trials);
	panel_fit_y(&panel);
	figure_add_panel(figure, panel);
	if (covers)
		figure_name_off_scale(figure, scope);
}

bool build_curve_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	static const char *const bands[] = {"; the band is the interquartile range",
	                                    "; the band spans from the minimum to the maximum", ""};
	Arena *arena = figure->arena;
	Extent trials = no_extent();
	VEC_EACH (scope, analysis->scopes)
		if (subject_has(subject, scope))
			add_panel(figure, analysis, scope, subject.metric, &trials);
	if (!figure->panels.count)
		return error_set(error, "a curve needs values over %s, which no included trial has; try `plot box`",
		                 analysis->settings->axis == AXIS_EXECUTIONS ? "executions" : "time");
	figure->caption = arena_printf(arena, "%s %s of %s%s.", words_capital(arena, words_center(analysis->settings)),
	                               has_own_curve(subject.metric) ? metrics[subject.metric].before_unit : "coverage",
	                               words_trials(arena, trials), bands[analysis->settings->band]);
	return true;
}
