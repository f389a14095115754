/* A forest plot: each target's change, and under them the geometric mean. */
#include "core/claims/overall.h"

#include "core/figures/figures.h"
#include "core/present/method.h"
#include "core/stats/bootstrap.h"

static void add_line(Arena *arena, Panel *panel, const char *name, Estimate ratio, int style)
{
	double y = (double)panel->y.names.count;
	VEC_PUSH(arena, panel->y.names, name);
	if (isfinite(ratio.range.low + ratio.range.high)) {
		Mark *bar = panel_add_mark(arena, panel, MARK_LINE, style);
		VEC_PUSH(arena, bar->points, (Point){100 * (ratio.range.low - 1), y});
		VEC_PUSH(arena, bar->points, (Point){100 * (ratio.range.high - 1), y});
	}
	Mark *dot = panel_add_mark(arena, panel, MARK_DOTS, style);
	if (known(ratio.value))
		VEC_PUSH(arena, dot->points, (Point){100 * (ratio.value - 1), y});
}

static Estimate target_ratio(const Settings *settings, const Comparison *row)
{
	SidePair sides = comparison_turned(row);
	Estimate ratio = {comparison_ratio(settings, row), {NAN, NAN}, NAN};
	if (known(ratio.value))
		ratio.range = bootstrap_ratio(sides.first->values, sides.second->values, settings->center == CENTER_MEAN,
		                              settings->alpha);
	return ratio;
}

static void add_panel(Figure *figure, const Analysis *analysis, const Overall *overall)
{
	Arena *arena = figure->arena;
	const Claim *claim = &overall->claim;
	Panel panel = {.title = analysis->baseline ? claim->config
	                                           : arena_printf(arena, "%s against %s", claim->config, claim->baseline),
	               .x.label =
	                   metrics[claim->outcome.metric].direction == LOWER_IS_BETTER ? "speed-up (%)" : "change (%)",
	               .y = {"", SCALE_NAMES, -0.5, (double)overall->tested.count + 0.5}};
	add_line(arena, &panel, "all targets", overall->ratio, analysis_config_index(analysis, claim->config));
	for (size_t i = overall->tested.count; i-- > 0;)
		add_line(arena, &panel, overall->tested.at[i]->scope->target,
		         target_ratio(analysis->settings, overall->tested.at[i]),
		         analysis_config_index(analysis, claim->config));
	Mark *rule = panel_add_mark(arena, &panel, MARK_RULE, -1);
	VEC_PUSH(arena, rule->points, (Point){0, panel.y.low});
	VEC_PUSH(arena, rule->points, (Point){0, panel.y.high});
	panel_fit_x(&panel);
	figure_add_panel(figure, panel);
}

bool build_overall_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	if (subject.target)
		return error_set(error, "this plot is over all targets, so it takes no --target");
	Arena *arena = figure->arena;
	OverallList all = analysis_overall(analysis);
	bool lacking = false;
	VEC_EACH (overall, all) {
		if (overall->claim.outcome.metric != subject.metric)
			continue;
		lacking |= overall->tested.count < analysis->scopes.count;
		if (overall->tested.count)
			add_panel(figure, analysis, overall);
	}
	if (!figure->panels.count)
		return error_set(error, "a forest plot needs two configs with a test on some target; see `table summary`");
	Extent changes = no_extent();
	VEC_EACH (panel, figure->panels) {
		extent_add(&changes, panel->x.low);
		extent_add(&changes, panel->x.high);
	}
	VEC_EACH (panel, figure->panels) {
		panel->x.low = changes.low;
		panel->x.high = changes.high;
	}
	figure->caption =
	    arena_printf(arena,
	                 "The change in the %s of %s %s on each target, with a %g%% bootstrap interval, which is too "
	                 "narrow with under 10 "
	                 "trials a side. The last line is their geometric mean, with Student's interval over targets.%s",
	                 words_center(analysis->settings), words_metrics(arena, analysis, one_metric(subject.metric)),
	                 words_baseline(arena, analysis), 100 * (1 - analysis->settings->alpha),
	                 lacking ? " Targets without a test are not drawn." : "");
	return true;
}
