/* A forest plot: each target's change, and under them the geometric mean. */
#include "core/claims/overall.h"

#include "core/figures/forest.h"
#include "core/present/method.h"
#include "core/present/name_order.h"
#include "core/stats/bootstrap.h"

static Estimate target_ratio(const Analysis *analysis, const Comparison *row)
{
	const Settings *settings = analysis->settings;
	SidePair sides = comparison_turned(row);
	Estimate ratio = {comparison_ratio(settings, row), {NAN, NAN}, NAN};
	if (known(ratio.value))
		ratio.range = bootstrap_ratio(analysis->cache, sides.first->values, sides.second->values,
		                              settings->center == CENTER_MEAN, settings->alpha);
	return ratio;
}

static const char *pair_name(Arena *arena, const Analysis *analysis, const Claim *claim)
{
	return analysis->baseline ? claim->config : arena_printf(arena, "%s against %s", claim->config, claim->baseline);
}

typedef struct NamedRow {
	const char *target;
	const Comparison *row;
} NamedRow;

static void add_panel(Figure *figure, const Analysis *analysis, const Overall *overall)
{
	Arena *arena = figure->arena;
	int style = analysis_config_index(analysis, overall->claim.config);
	Panel panel = forest_panel(pair_name(arena, analysis, &overall->claim), overall->claim.outcome.metric);
	VEC(NamedRow) rows = {0};
	VEC_EACH (row, overall->tested)
		VEC_PUSH(arena, rows, (NamedRow){(*row)->scope->target, *row});
	ORDER_BY_NAME(analysis->settings, rows, target);
	forest_add_line(arena, &panel, "all targets", overall->ratio, style);
	for (size_t i = rows.count; i-- > 0;)
		forest_add_line(arena, &panel, rows.at[i].target, target_ratio(analysis, rows.at[i].row), style);
	forest_finish(figure, &panel);
}

static bool add_totals(Figure *figure, Analysis *analysis, MetricId metric, Error *error)
{
	Arena *arena = figure->arena;
	OverallList all = analysis_overall(analysis);
	NameList configs = ordered_configs(arena, analysis);
	Panel panel = forest_panel("", metric);
	for (size_t i = configs.count; i-- > 0;)
		VEC_EACH (overall, all)
			if (overall->claim.outcome.metric == metric && known(overall->ratio.value) &&
			    text_equal(overall->claim.config, configs.at[i]))
				forest_add_line(arena, &panel, pair_name(arena, analysis, &overall->claim), overall->ratio,
				                analysis_config_index(analysis, configs.at[i]));
	if (!panel.y.names.count)
		return error_set(error, "no config has a change over all targets; see `table overall`");
	forest_finish(figure, &panel);
	figure->caption = arena_printf(
	    arena, "The change in %s %s: the geometric mean over the targets with a test, and Student's %g%% interval.",
	    words_metrics(arena, analysis, one_metric(metric)), words_baseline(arena, analysis),
	    100 * (1 - analysis->settings->alpha));
	return true;
}

bool build_overall_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	if (subject.target)
		return error_set(error, "this plot is over all targets, so it takes no --target");
	if (subject.totals_only)
		return add_totals(figure, analysis, subject.metric, error);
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
