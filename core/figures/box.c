#include "core/figures/figures.h"
#include "core/present/method.h"
#include "core/present/name_order.h"

typedef VEC(const Side *) BoxSides;

static void add_side(Arena *arena, BoxSides *sides, const Side *side)
{
	VEC_EACH (earlier, *sides)
		if ((*earlier)->cell == side->cell)
			return;
	if (side->sample.values.count)
		VEC_PUSH(arena, *sides, side);
}

static void add_box(Arena *arena, Panel *panel, const Sample *sample, int style, double y, double unit)
{
	const double five[] = {sample->about.min, sample->about.q1, sample->about.median, sample->about.q3,
	                       sample->about.max};
	Mark *box = panel_add_mark(arena, panel, MARK_BOX, style);
	EACH (value, five, COUNT_OF(five))
		VEC_PUSH(arena, box->points, (Point){*value / unit, y});
	Mark *dots = panel_add_mark(arena, panel, MARK_DOTS, style);
	/* Neighbours are staggered, so that ties stay apart. */
	for (size_t i = 0; i < sample->values.count; i++)
		VEC_PUSH(arena, dots->points,
		         (Point){sample->values.at[i] / unit, y + 0.08 * (double)((int)((2 * i + 2) % 5) - 2)});
}

static void add_panel(Figure *figure, const Analysis *analysis, const Scope *scope, BoxSides sides, MetricId metric)
{
	Arena *arena = figure->arena;
	bool covers = metrics[metric].of_coverage;
	Panel panel = {.title = scope->target,
	               .x = {metric_title(arena, metric, scope->unit), metric_scale(metric, scope->unit)},
	               .y = {"", SCALE_NAMES}};
	double unit_s = 1;
	if (metrics[metric].is_time)
		panel.x.label = arena_printf(arena, "%s%s", panel.x.label,
		                             strchr(time_axis(known_or(scope->horizon_s, 1), &unit_s).label, ' '));
	NameList configs = ordered_configs(arena, analysis);
	for (size_t i = configs.count; i-- > 0;) {
		const Side *side = NULL;
		VEC_EACH (one, sides)
			side = text_equal((*one)->config, configs.at[i]) ? *one : side;
		if (!side || (covers && side->cell->off_scale))
			continue;
		add_box(arena, &panel, &side->sample, analysis_config_index(analysis, side->config),
		        (double)panel.y.names.count, unit_s);
		VEC_PUSH(arena, panel.y.names, side->config);
	}
	panel.y.low = -0.5;
	panel.y.high = (double)panel.y.names.count - 0.5;
	panel_fit_x(&panel);
	figure_add_panel(figure, panel);
	if (covers)
		figure_name_off_scale(figure, scope);
}

bool build_box_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	if (!analysis_check_metrics(analysis, error))
		return false;
	Arena *arena = figure->arena;
	bool summarised = false;
	EACH (metric, analysis->metrics.at, analysis->metrics.count)
		summarised |= *metric == subject.metric;
	ComparisonList rows = summarised ? analysis_summary(analysis)
	                                 : compare(arena, analysis, (Question){.metrics = one_metric(subject.metric)});
	Extent trials = no_extent(), horizons = no_extent();
	BoxSides sides = {0};
	VEC_EACH (row, rows) {
		if (!subject_has(subject, row->scope))
			continue;
		if (row->reading.metric == subject.metric) {
			add_side(arena, &sides, &row->baseline);
			add_side(arena, &sides, &row->config);
		}
		if (row != &VEC_LAST(rows) && row[1].scope == row->scope)
			continue;
		add_panel(figure, analysis, row->scope, sides, subject.metric);
		VEC_EACH (side, sides)
			extent_add(&trials, (double)(*side)->sample.values.count);
		extent_add(&horizons, row->scope->horizon_s);
		sides.count = 0;
	}
	figure->caption = arena_printf(arena,
	                               "%s %s, with %s each. Boxes span the quartiles with a line at the median, "
	                               "whiskers reach the extremes, and each trial is a dot.",
	                               words_capital(arena, words_metrics(arena, analysis, one_metric(subject.metric))),
	                               words_horizon(arena, analysis, horizons), words_trials(arena, trials));
	return figure->panels.count ||
	       error_set(error, "no included trial has a value of %s", metric_names[subject.metric]);
}
