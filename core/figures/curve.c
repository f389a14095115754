#include "core/analysis/curves.h"
#include "core/figures/figures.h"
#include "core/present/center_interval.h"
#include "core/present/method.h"
#include "core/present/name_order.h"

enum { CURVE_STEPS = 120, RATE_WINDOWS = 50, MOST_READOUTS = 64 };

/* What the x axis means. */
typedef struct Abscissa {
	Axis axis;
	MetricId metric;
	double horizon_s;
	double end; /* of the whole axis, of which it may show a stretch */
} Abscissa;

/* A place on that axis. */
typedef struct AxisPoint {
	const Abscissa *x;
	double value;
} AxisPoint;

/* The metrics that are read off the curve of coverage show that. */
static MetricId drawn_metric(MetricId metric)
{
	return metrics[metric].progress ? metric : METRIC_FINAL;
}

static Abscissa abscissa_of(const Settings *settings, const Scope *scope, MetricId metric)
{
	Abscissa x = {.metric = drawn_metric(metric), .horizon_s = scope->horizon_s};
	if (settings->axis == AXIS_EXECUTIONS ||
	    (metrics[metric].is_by_executions && !settings_given(settings, SETTING_AXIS, NULL))) {
		x.axis = (Axis){"executions", SCALE_WHOLE, 0, scope->equal_executions, .unit = 1};
	} else if (settings->axis == AXIS_LOG_TIME) {
		double first_s = scope->horizon_s;
		EACH (member, scope->members, scope->count)
			if (member->coverage && member->coverage->curve.series.count)
				first_s = fmin(first_s, series_point(member->coverage->curve.series, 0).x);
		x.axis = log_time_axis(first_s, scope->horizon_s);
	} else {
		x.axis = time_axis(scope->horizon_s, &(double){0});
	}
	x.end = x.axis.high;
	return x;
}

/* A stretch that lies beyond the axis leaves it whole. A short one gets a smaller unit of time. */
static void zoom(Abscissa *x, Interval stretch)
{
	double end = axis_quantity(&x->axis, x->end), from = fmax(stretch.low, axis_quantity(&x->axis, x->axis.low)),
	       to = fmin(stretch.high, end);
	if (!(to > from))
		return;
	if (x->axis.scale == SCALE_TIME)
		x->axis = time_axis(to - from, &(double){0});
	x->axis.low = axis_value(&x->axis, from);
	x->axis.high = axis_value(&x->axis, to);
	x->end = axis_value(&x->axis, end);
}

static double time_at(const Member *member, const AxisPoint *place)
{
	const Trial *trial = member->trial;
	if (place->x->axis.scale != SCALE_WHOLE)
		return axis_quantity(&place->x->axis, place->value);
	if (place->value > trial->executions)
		return NAN;
	return trial->pace.rows ? pace_time_of(&trial->pace, place->value) : place->value / trial->execs_per_s;
}

static double value_at(const Member *member, const void *context)
{
	const AxisPoint *place = context;
	const Abscissa *x = place->x;
	if (x->axis.scale == SCALE_WHOLE && metrics[x->metric].of_coverage)
		return member_coverage_after(member, &place->value) -
		       (metrics[x->metric].is_over_seeds ? member->cell->seed_coverage : 0);
	double time_s = time_at(member, place);
	if (!known(time_s))
		return NAN;
	if (!metrics[x->metric].is_rate)
		return member_progress(member, &(MetricPoint){.metric = x->metric, .horizon_s = time_s});
	double window_s = x->axis.scale == SCALE_LOG_TIME ? time_s / 5 : x->horizon_s / RATE_WINDOWS;
	return member_running_rate(member, time_s, window_s);
}

static Description describe_at(const Cell *cell, const Abscissa *x, double place)
{
	return cell_describe(cell, (Selection){0}, value_at, &(AxisPoint){x, place});
}

static Interval band_at(const Settings *settings, const Cell *cell, AxisPoint place, Description about)
{
	if (settings->band == BAND_NONE || about.count < 2)
		return no_extent();
	if (settings->band != BAND_CONFIDENCE)
		return settings->band == BAND_MIN_MAX ? (Interval){about.min, about.max} : (Interval){about.q1, about.q3};
	Arena arena = {0};
	Interval interval =
	    center_interval(cell_sample(&arena, cell, (Selection){0}, value_at, &place).values, settings->center);
	arena_free(&arena);
	return interval;
}

/* False where the seeds' coverage is unknown. */
static bool add_seed_line(Arena *arena, Panel *panel, const Scope *scope)
{
	VEC_EACH (cell, scope->cells)
		if (!cell->off_scale && known(cell->seed_coverage)) {
			Mark *rule = panel_add_mark(arena, panel, MARK_RULE, -1);
			VEC_PUSH(arena, rule->points, (Point){panel->x.low, cell->seed_coverage});
			VEC_PUSH(arena, rule->points, (Point){panel->x.high, cell->seed_coverage});
			return true;
		}
	return false;
}

/* False if it has no line. */
static bool add_cell(Arena *arena, Panel *panel, const Analysis *analysis, const Cell *cell, const Abscissa *x,
                     Extent *trials)
{
	const Settings *settings = analysis->settings;
	int style = analysis_config_index(analysis, cell->config);
	Mark line = {.kind = MARK_LINE, .style = style}, band = {.kind = MARK_BAND, .style = style};
	size_t begun = describe_at(cell, x, x->end).count;
	if (begun)
		extent_add(trials, (double)begun);
	for (int step = 0; step <= CURVE_STEPS; step++) {
		/* Closer together early on, where curves bend. */
		double share = (double)step / CURVE_STEPS;
		share = x->axis.scale == SCALE_LOG_TIME || x->axis.low > 0 ? share : share * (0.3 + 0.7 * share);
		double place = step == CURVE_STEPS ? x->axis.high : x->axis.low + share * (x->axis.high - x->axis.low);
		Description about = describe_at(cell, x, place);
		if (!stands_for_cell(about.count, begun))
			continue;
		VEC_PUSH(arena, line.points, (Point){place, description_center(about, settings->center)});
		Interval range = band_at(settings, cell, (AxisPoint){x, place}, about);
		if (!known(range.low))
			continue;
		VEC_PUSH(arena, band.points, (Point){place, range.low});
		VEC_PUSH(arena, band.upper, (Point){place, range.high});
	}
	VEC_PUSH(arena, panel->marks, band);
	VEC_PUSH(arena, panel->marks, line);
	return line.points.count;
}

static const char *place_in_words(Arena *arena, const Axis *axis, double value)
{
	if (axis->scale == SCALE_WHOLE)
		return arena_printf(arena, "%s executions", number_round(arena, value));
	return number_duration(arena, axis_quantity(axis, value));
}

/* The values are computed for that very place, not read off the lines. */
static void add_cursor(Figure *figure, Panel *panel, const Analysis *analysis, const Scope *scope, AxisPoint place)
{
	Arena *arena = figure->arena;
	Mark *rule = panel_add_mark(arena, panel, MARK_RULE, -1);
	VEC_PUSH(arena, rule->points, (Point){place.value, panel->y.low});
	VEC_PUSH(arena, rule->points, (Point){place.value, panel->y.high});
	figure->cursor = place_in_words(arena, &place.x->axis, place.value);
	VEC_EACH (config, analysis->configs) {
		const Cell *cell = scope_cell(scope, *config);
		if (!cell || (metrics[place.x->metric].of_coverage && cell->off_scale))
			continue;
		Description about = describe_at(cell, place.x, place.value);
		bool has_value = stands_for_cell(about.count, describe_at(cell, place.x, place.x->end).count);
		VEC_PUSH(arena, figure->legend,
		         (LegendEntry){arena_string(arena, *config), analysis_config_index(analysis, *config), MARK_LINE,
		                       has_value ? number_round(arena, description_center(about, analysis->settings->center))
		                                 : "unknown"});
	}
}

static const char *value_with_band(Arena *arena, const Settings *settings, const Cell *cell, AxisPoint place,
                                   size_t begun)
{
	Description about = describe_at(cell, place.x, place.value);
	if (!stands_for_cell(about.count, begun))
		return "unknown";
	const char *center = number_round(arena, description_center(about, settings->center));
	Interval band = band_at(settings, cell, place, about);
	if (!known(band.low))
		return center;
	return arena_printf(arena, "%s (%s to %s)", center, number_round(arena, band.low), number_round(arena, band.high));
}

/* At round places and at the end. Like the cursor's, the values are not read off the lines. */
static void add_readouts(Arena *arena, Panel *panel, const Analysis *analysis, const Scope *scope, const Abscissa *x)
{
	TickList places = axis_ticks(arena, &x->axis, MOST_READOUTS);
	if (places.count && axis_share(&x->axis, VEC_LAST(places).value) > 1 - 1e-6)
		places.count--;
	VEC_PUSH(arena, places, (Tick){x->axis.high});
	VEC_EACH (place, places)
		VEC_PUSH(arena, panel->readouts, (Readout){place->value, place_in_words(arena, &x->axis, place->value)});
	NameList configs = ordered_configs(arena, analysis);
	VEC_EACH (config, configs) {
		const Cell *cell = scope_cell(scope, *config);
		if (!cell || (metrics[x->metric].of_coverage && cell->off_scale))
			continue;
		VEC_PUSH(arena, panel->read_out,
		         (LegendEntry){arena_string(arena, *config), analysis_config_index(analysis, *config)});
		size_t begun = describe_at(cell, x, x->end).count;
		VEC_EACH (readout, panel->readouts)
			VEC_PUSH(arena, readout->values,
			         value_with_band(arena, analysis->settings, cell, (AxisPoint){x, readout->x}, begun));
	}
}

static void add_panel(Figure *figure, const Analysis *analysis, const Scope *scope, Subject subject, Extent *trials,
                      NameList *unseeded)
{
	Abscissa x = abscissa_of(analysis->settings, scope, subject.metric);
	if (!(scope->horizon_s > 0) || !(x.axis.high > x.axis.low))
		return;
	zoom(&x, subject.stretch);
	bool covers = metrics[x.metric].of_coverage;
	Panel panel = {.title = scope->target,
	               .x = x.axis,
	               .y = {x.metric == METRIC_FINAL ? scope->unit : metric_title(figure->arena, x.metric, scope->unit),
	                     metric_scale(x.metric, scope->unit)}};
	VEC_EACH (cell, scope->cells)
		if ((!covers || !cell->off_scale) && !add_cell(figure->arena, &panel, analysis, cell, &x, trials))
			VEC_PUSH(figure->arena, figure->without_curve,
			         arena_printf(figure->arena, "%s on %s", cell->config, scope->target));
	if (analysis->settings->seed_line && (x.metric != METRIC_FINAL || !add_seed_line(figure->arena, &panel, scope)))
		VEC_PUSH(figure->arena, *unseeded, scope->target);
	if (metrics[x.metric].is_rate)
		panel_fit_y_under_spikes(figure->arena, &panel);
	else
		panel_fit_y(&panel);
	if (subject.cursor > 0 && subject.target)
		add_cursor(figure, &panel, analysis, scope,
		           (AxisPoint){&x, CLAMP(axis_value(&x.axis, subject.cursor), x.axis.low, x.axis.high)});
	if (subject.with_readouts)
		add_readouts(figure->arena, &panel, analysis, scope, &x);
	figure_add_panel(figure, panel);
	if (covers)
		figure_name_off_scale(figure, scope);
}

bool build_curve_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	static const char *const bands[] = {"; the band is the interquartile range",
	                                    "; the band spans from the minimum to the maximum", "",
	                                    "; the band is its 95% confidence interval at each time"};
	Arena *arena = figure->arena;
	Extent trials = no_extent();
	NameList unseeded = {0};
	/* --seed-coverage alone asks for the gain, but beside --seed-line it only places that line. */
	if (metrics[subject.metric].is_over_seeds && analysis->settings->seed_line &&
	    !settings_given(analysis->settings, SETTING_METRIC, NULL))
		subject.metric = METRIC_FINAL;
	VEC_EACH (scope, analysis->scopes)
		if (subject_has(subject, scope))
			add_panel(figure, analysis, scope, subject, &trials, &unseeded);
	if (!figure->panels.count)
		return error_set(error, "a curve needs values over %s, which no included trial has; try `plot box`",
		                 analysis->settings->axis == AXIS_EXECUTIONS ? "executions" : "time");
	figure->caption = arena_printf(arena, "%s %s of %s%s.", words_capital(arena, words_center(analysis->settings)),
	                               drawn_metric(subject.metric) == METRIC_FINAL
	                                   ? "coverage"
	                                   : words_metrics(arena, analysis, one_metric(subject.metric)),
	                               words_trials(arena, trials), bands[analysis->settings->band]);
	const Settings *settings = analysis->settings;
	if (settings->band == BAND_CONFIDENCE && settings->center == CENTER_MEDIAN && trials.low < 6)
		figure->caption = arena_printf(arena, "%s Under 6 trials give none.", figure->caption);
	if (settings->seed_line && unseeded.count < figure->panels.count)
		figure->caption = arena_printf(arena, "%s The level grey line is the seeds' coverage.", figure->caption);
	if (unseeded.count)
		figure->caption = arena_printf(arena, "%s No line for the seeds can be drawn on %s.", figure->caption,
		                               names_in_words(arena, unseeded, 4));
	if (subject.stretch.high > subject.stretch.low)
		figure->caption = arena_printf(
		    arena, "%s Only a stretch of the run is shown; a run that ends before it is shown whole.", figure->caption);
	return true;
}
