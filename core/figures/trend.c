/* Each version's result in order, with a step for each change and a rule where the machine changed. */
#include "core/claims/trend.h"

#include "core/figures/figures.h"
#include "core/present/method.h"
#include "core/present/trend_words.h"

enum { STYLE_VERSIONS, STYLE_STEPS, STYLE_MACHINE = -1, MOST_NAMED = 8 };

/* Versions stand at 1, 2 and so on. `values` has one for each, and `levels` one for each stretch. */
static void add_panel(Figure *figure, const Trend *trend, Panel panel, const double *values, const double *levels)
{
	Arena *arena = figure->arena;
	size_t versions = trend->values.versions;
	panel.x = (Axis){"version, oldest first", SCALE_WHOLE, 0.5, (double)versions + 0.5};
	Mark *dots = panel_add_mark(arena, &panel, MARK_DOTS, STYLE_VERSIONS);
	for (size_t version = 0; version < versions; version++)
		if (known(values[version]))
			VEC_PUSH(arena, dots->points, (Point){(double)version + 1, values[version]});
	if (!dots->points.count)
		return;
	Mark *steps = panel_add_mark(arena, &panel, MARK_LINE, STYLE_STEPS);
	for (size_t i = 0; i <= trend->changes.count; i++) {
		if (!known(levels[i]))
			continue;
		VEC_PUSH(arena, steps->points, (Point){(double)trend_stretch(trend, i).from + 0.5, levels[i]});
		VEC_PUSH(arena, steps->points, (Point){(double)trend_stretch(trend, i).to + 0.5, levels[i]});
	}
	panel_fit_y(&panel);
	for (size_t version = 0; version < versions; version++) {
		if (!(trend_circumstances_at(trend, version) & BIT(CAVEAT_OTHER_MACHINE)))
			continue;
		Mark *rule = panel_add_mark(arena, &panel, MARK_RULE, STYLE_MACHINE);
		VEC_PUSH(arena, rule->points, (Point){(double)version + 0.5, panel.y.low});
		VEC_PUSH(arena, rule->points, (Point){(double)version + 0.5, panel.y.high});
	}
	figure_add_panel(figure, panel);
}

static void add_target(Figure *figure, const Trend *trend, size_t target)
{
	Arena *arena = figure->arena;
	const Scope *scope = &trend->analysis->scopes.at[target];
	double *values = ARENA_NEW(arena, double, trend->values.versions),
	       *levels = ARENA_NEW(arena, double, trend->changes.count + 1);
	for (size_t version = 0; version < trend->values.versions; version++)
		values[version] = trend_center(trend, target, (Stretch){version, version + 1});
	for (size_t i = 0; i <= trend->changes.count; i++)
		levels[i] = trend_center(trend, target, trend_stretch(trend, i));
	add_panel(figure, trend,
	          (Panel){scope->target,
	                  .y = {metric_title(arena, trend->metric, scope->unit), metric_scale(trend->metric, scope->unit)}},
	          values, levels);
}

/* The geometric mean over targets of a version's ratio to the centres of its stretch. */
static double ratio_to(const Trend *trend, size_t version, const double *centers)
{
	double logs = 0, count = 0;
	for (size_t target = 0; target < trend->values.targets; target++) {
		double log_ratio = log(trend_center(trend, target, (Stretch){version, version + 1}) / centers[target]);
		logs += isfinite(log_ratio) ? log_ratio : 0;
		count += isfinite(log_ratio) ? 1 : 0;
	}
	return count > 0 ? exp(logs / count) : NAN;
}

/* The steps are the table's changes, so a target that joins or leaves moves nothing. */
static void add_total(Figure *figure, const Trend *trend)
{
	Arena *arena = figure->arena;
	double *values = ARENA_NEW(arena, double, trend->values.versions),
	       *levels = ARENA_NEW(arena, double, trend->changes.count + 1),
	       *centers = ARENA_NEW(arena, double, trend->values.targets);
	for (size_t i = 0; i <= trend->changes.count; i++) {
		Stretch stretch = trend_stretch(trend, i);
		levels[i] = i ? levels[i - 1] * (1 + trend->changes.at[i - 1].step.claim.change_pct / 100) : 100;
		for (size_t target = 0; target < trend->values.targets; target++)
			centers[target] = trend_center(trend, target, stretch);
		for (size_t version = stretch.from; version < stretch.to; version++)
			values[version] = levels[i] * ratio_to(trend, version, centers);
	}
	add_panel(figure, trend, (Panel){"all targets", .y.label = "% of the first stretch"}, values, levels);
}

static const char *caption_of(Arena *arena, const Trend *trend)
{
	const Analysis *analysis = trend->analysis;
	NameList changes = {0}, machines = {0};
	VEC_EACH (change, trend->changes) {
		size_t version = change->step.after.from;
		const char *side = verdict_name(change->step.claim.verdict);
		if (change->step.claim.caveats & (BIT(CAVEAT_MIXED) | BIT(CAVEAT_CROSSING)))
			side = "not alike on all targets";
		VEC_PUSH(
		    arena, changes,
		    arena_printf(arena, "%s (number %zu, %s)", trend_version_name(arena, trend, version), version + 1, side));
	}
	for (size_t version = 0; version < trend->values.versions; version++)
		if (trend_circumstances_at(trend, version) & BIT(CAVEAT_OTHER_MACHINE))
			VEC_PUSH(arena, machines, trend_version_name(arena, trend, version));
	Buffer text = {0};
	buffer_printf(
	    &text, "%s %s of each version %s, from %s. %s ",
	    metrics[trend->metric].is_rare_count ? "Mean" : words_capital(arena, words_center(analysis->settings)),
	    words_metrics(arena, analysis, one_metric(trend->metric)),
	    words_horizon(arena, analysis, analysis_horizons(analysis)),
	    trend_stretch_words(arena, trend, (Stretch){0, trend->values.versions}), trend_order_sentence(arena, trend));
	if (changes.count)
		buffer_printf(&text, "At α = %g, results changed at %s.", trend->alpha,
		              names_in_words(arena, changes, MOST_NAMED));
	else if (trend->is_too_short)
		buffer_printf(&text, "They are too few to show a change at α = %g; the gate compares two.", trend->alpha);
	else
		buffer_printf(&text, "No change was found at α = %g.", trend->alpha);
	if (machines.count)
		buffer_printf(&text, " An upright line marks a change of machine, at %s.",
		              names_in_words(arena, machines, MOST_NAMED));
	return buffer_finish(&text, arena);
}

bool build_trend_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	const Trend *trend = trend_analyse(arena, analysis, subject.metric, error);
	if (!trend)
		return false;
	if (!subject.target && analysis->scopes.count > 1)
		add_total(figure, trend);
	VEC_EACH (scope, analysis->scopes)
		if (subject_has(subject, scope))
			add_target(figure, trend, (size_t)(scope - analysis->scopes.at));
	VEC_PUSH(arena, figure->legend, (LegendEntry){"a version", STYLE_VERSIONS, MARK_DOTS});
	VEC_PUSH(arena, figure->legend, (LegendEntry){"level between changes", STYLE_STEPS, MARK_RULE});
	figure->caption = caption_of(arena, trend);
	return figure->panels.count || error_set(error, "no version has a value of %s", metric_names[subject.metric]);
}
