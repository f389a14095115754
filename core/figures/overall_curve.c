/* One curve for each config over all targets, each of them scaled to its baseline's final coverage. */
#include "core/analysis/curves.h"
#include "core/figures/figures.h"
#include "core/present/method.h"

enum { CURVE_STEPS = 100 };

typedef VEC(const Scope *) ScopeList;

static double center_at(const Analysis *analysis, const Scope *scope, const char *config, double share)
{
	const Cell *cell = scope_cell(scope, config);
	double time_s = share * scope->horizon_s;
	Description then = cell_describe(cell, (Selection){0}, member_coverage_at, &time_s);
	if (!cell || cell->off_scale ||
	    !stands_for_cell(then.count, cell_describe(cell, (Selection){0}, member_coverage_at, &scope->horizon_s).count))
		return NAN;
	return description_center(then, analysis->settings->center);
}

static ScopeList shared_targets(Arena *arena, const Analysis *analysis, NameList configs)
{
	ScopeList shared = {0};
	VEC_EACH (scope, analysis->scopes) {
		bool complete = scope->horizon_s > 0;
		VEC_EACH (config, configs)
			complete = complete && center_at(analysis, scope, *config, 1) > 0;
		if (complete)
			VEC_PUSH(arena, shared, scope);
	}
	return shared;
}

static void add_curve(Arena *arena, Panel *panel, const Analysis *analysis, ScopeList scopes, const char *config)
{
	Mark *line = panel_add_mark(arena, panel, MARK_LINE, analysis_config_index(analysis, config));
	for (int step = 0; step <= CURVE_STEPS; step++) {
		double even = (double)step / CURVE_STEPS, share = even * (0.3 + 0.7 * even), logs = 0;
		VEC_EACH (scope, scopes)
			logs += log(center_at(analysis, *scope, config, share) /
			            center_at(analysis, *scope, analysis->pairs.at[0].baseline, 1));
		if (known(logs))
			VEC_PUSH(arena, line->points, (Point){share * panel->x.high, 100 * exp(logs / (double)scopes.count)});
	}
}

bool build_overall_curve_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	if (subject.target)
		return error_set(error, "this plot is over all targets, so it takes no --target");
	if (!metrics[subject.metric].is_of_curve)
		return error_set(error, "this plot shows coverage, and not --metric %s", metric_names[subject.metric]);
	Arena *arena = figure->arena;
	NameList configs = analysis_paired_configs(arena, analysis);
	ScopeList scopes = shared_targets(arena, analysis, configs);
	if (!scopes.count)
		return error_set(error, "no target has curves of all configs on one scale; --configs chooses fewer");
	Extent horizons = no_extent();
	VEC_EACH (scope, scopes)
		extent_add(&horizons, (*scope)->horizon_s);
	double unit_s;
	Panel panel = {.title = arena_printf(arena, "%zu target%s", scopes.count, plural(scopes.count)),
	               .x = horizons.low > 0.99 * horizons.high ? time_axis(horizons.high, &unit_s)
	                                                        : (Axis){"% of the horizon", SCALE_NUMBER, 0, 100},
	               .y.label = "% of the baseline's final"};
	VEC_EACH (config, configs)
		add_curve(arena, &panel, analysis, scopes, *config);
	panel_fit_y(&panel);
	figure_add_panel(figure, panel);
	figure->caption = arena_printf(
	    arena,
	    "%s coverage as a percentage of that of %s at the horizon: the geometric mean over the %zu of %zu targets on "
	    "which all configs have curves on one scale.",
	    words_capital(arena, words_center(analysis->settings)), analysis->pairs.at[0].baseline, scopes.count,
	    analysis->scopes.count);
	return true;
}
