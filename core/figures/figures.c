#include "core/figures/figures.h"

#include "core/analysis/comparison.h"
#include "core/base/suggest.h"
#include "core/present/likeness_words.h"
#include "core/present/method.h"
#include "core/present/name_order.h"

const FigureSpec figure_specs[] = {
    {"curve", "coverage or another metric over time, with a band", build_curve_figure, MARK_LINE,
     "metric center band axis seed-coverage", "metric=plateau metric=stability metric=hangs metric=time-to-goal",
     .example = "--target lua -o lua.svg @demo"},
    {"box", "box plots with every trial as a dot", build_box_figure, MARK_BOX, "metric goal seed-coverage", ""},
    {"throughput", "execs/s against coverage", build_throughput_figure, MARK_DOTS, "metric=final metric=execs", ""},
    {"survival", "the share of trials that have not found a bug", build_survival_figure, MARK_LINE, "axis metric=bugs",
     "axis=execs", .example = "-o bugs.svg runs/"},
    {"ranking", "mean ranks with the critical difference", build_ranking_figure, MARK_BOX,
     "metric center alpha goal seed-coverage", ""},
    {"overall", "each target's change, and their total", build_overall_figure, MARK_BOX,
     "metric center alpha goal seed-coverage", ""},
    {"overall-curve", "one curve over all targets", build_overall_curve_figure, MARK_LINE,
     "metric=final metric=auc center", ""},
    {"factors", "what each factor gives, with its interval", build_factors_figure, MARK_BOX,
     "metric center alpha goal seed-coverage", "", .example = "runs/"},
    {"sweep", "the result against a numeric factor", build_sweep_figure, MARK_BOX, "metric center goal seed-coverage",
     "", .example = "runs/"},
    {"union", "the union of 1, 2 and more trials", build_union_figure, MARK_LINE, "metric=final", ""},
    {"trend", "each version's result, with a step at each change", build_trend_figure, MARK_DOTS,
     "metric center alpha goal seed-coverage", "", .example = "-o trend.svg nightly/"},
};
const size_t figure_spec_count = COUNT_OF(figure_specs);
const FigureSpec trial_figure_spec = {
    "trial", "one trial over the others of its config", build_trial_figure, MARK_BOX, "", ""};

const FigureSpec *figure_named(const char *name)
{
	EACH (spec, figure_specs, figure_spec_count)
		if (text_equal(spec->name, name))
			return spec;
	return NULL;
}

void figure_name_off_scale(Figure *figure, const Scope *scope)
{
	NameList configs = {0};
	VEC_EACH (cell, scope->cells)
		if (cell->off_scale)
			VEC_PUSH(figure->arena, configs, cell->config);
	if (configs.count)
		VEC_PUSH(figure->arena, figure->off_scale,
		         arena_printf(figure->arena, "%s on %s", names_in_words(figure->arena, configs, 6), scope->target));
}

void figure_add_panel(Figure *figure, Panel panel)
{
	size_t kept = 0;
	/* Bands go first, so that no line is hidden under another config's. */
	Mark *marks = ARENA_NEW(figure->arena, Mark, panel.marks.count);
	for (MarkKind kind = MARK_BAND; kind <= MARK_RULE; kind++)
		VEC_EACH (mark, panel.marks)
			if (mark->kind == kind && mark->points.count)
				marks[kept++] = *mark;
	panel.marks.at = marks;
	panel.marks.count = panel.marks.capacity = kept;
	panel.title = arena_string(figure->arena, panel.title);
	VEC_EACH (name, panel.y.names)
		*name = arena_string(figure->arena, *name);
	if (kept)
		VEC_PUSH(figure->arena, figure->panels, panel);
}

static void add_legend(Figure *figure, const Analysis *analysis, MarkKind kind)
{
	bool *drawn = ARENA_NEW(figure->arena, bool, analysis->campaign->configs.count);
	VEC_EACH (panel, figure->panels)
		VEC_EACH (mark, panel->marks)
			if (mark->style >= 0)
				drawn[mark->style] = true;
	NameList configs = ordered_configs(figure->arena, analysis);
	VEC_EACH (config, configs) {
		int style = analysis_config_index(analysis, *config);
		if (drawn[style])
			VEC_PUSH(figure->arena, figure->legend, (LegendEntry){arena_string(figure->arena, *config), style, kind});
	}
}

static void disclose(Figure *figure, const Analysis *analysis, Subject subject)
{
	NameList left_out = {0};
	VEC_EACH (member, analysis->members)
		if (!member_included(member) && subject_has(subject, member->cell->scope))
			VEC_PUSH(figure->arena, left_out, member->trial->id);
	Aspect counted = text_equal(figure->kind, "union") ? ASPECT_OWN_COUNT : aspect_counted(one_metric(subject.metric));
	NameList differences = words_differences(figure->arena, analysis, analysis_scope(analysis, subject.target),
	                                         text_equal(figure->kind, "survival") ? ASPECT_COUNT : counted);
	if (text_equal(figure->kind, "trend"))
		differences.count = 0;
	VEC_EACH (sentence, differences)
		figure->caption = arena_printf(figure->arena, "%s %s", figure->caption, *sentence);
	if (analysis->pools_versions && !text_equal(figure->kind, "trend"))
		figure->caption = arena_printf(figure->arena, "%s " POOLED_VERSIONS_WARNING, figure->caption);
	if (analysis->campaign->interim)
		figure->caption = arena_printf(figure->arena, "Interim. %s", figure->caption);
	figure_disclose_left_out(figure, text_equal(figure->kind, "survival") ? (NameList){0} : left_out);
}

static const char *name_of(Arena *arena, const FigureSpec *spec, Subject subject)
{
	const char *const parts[] = {spec->name, subject.totals_only ? "totals" : NULL,
	                             subject.metric == METRIC_FINAL ? NULL : metric_names[subject.metric], subject.target,
	                             subject.bug};
	Buffer name = {0};
	EACH (part, parts, COUNT_OF(parts))
		if (*part)
			buffer_join(&name, "-", *part);
	return buffer_finish(&name, arena);
}

/* Its marks go last, so that nothing hides them. */
static void highlight(Figure *figure, const Analysis *analysis)
{
	const char *config = settings_text(analysis->settings, SETTING_HIGHLIGHT);
	if (!*config)
		return;
	figure->has_highlight = true;
	figure->highlight = analysis_config_index(analysis, settings_printed_name(analysis->settings, config));
	VEC_EACH (panel, figure->panels) {
		const Mark *marks = ARENA_COPY(figure->arena, panel->marks.at, panel->marks.count);
		size_t placed = 0;
		for (int in_front = 0; in_front < 2; in_front++)
			EACH (mark, marks, panel->marks.count)
				if ((mark->style == figure->highlight && mark->kind > MARK_BOX) == in_front)
					panel->marks.at[placed++] = *mark;
	}
}

Figure *figure_build(Arena *arena, const FigureSpec *spec, Analysis *analysis, Subject subject, Error *error)
{
	if (subject.target && !analysis_scope(analysis, subject.target)) {
		NameList targets = {0};
		VEC_EACH (scope, analysis->scopes)
			VEC_PUSH(arena, targets, scope->target);
		error_set(error, "there is no target '%s'; %s", subject.target, names_suggest(arena, targets, subject.target));
		return NULL;
	}
	if (subject.metric == METRIC_COUNT)
		subject.metric = analysis->metrics.at[0];
	Figure *figure = ARENA_NEW(arena, Figure, 1);
	*figure = (Figure){.arena = arena,
	                   .kind = spec->name,
	                   .caption = "",
	                   .print = print_of(arena, analysis->settings),
	                   .name = name_of(arena, spec, subject)};
	if (!shown_names_exist(analysis, error) || !spec->build(figure, analysis, subject, error))
		return NULL;
	ORDER_BY_NAME(analysis->settings, figure->panels, title);
	highlight(figure, analysis);
	if (spec->legend != MARK_BOX && !figure->legend.count)
		add_legend(figure, analysis, spec->legend);
	if (figure->off_scale.count)
		figure->caption = arena_printf(arena, "%s Not drawn, as on another scale: %s.", figure->caption,
		                               names_join(arena, figure->off_scale, "; "));
	if (figure->without_curve.count)
		figure->caption = arena_printf(arena, "%s Not drawn, for want of values over time: %s.", figure->caption,
		                               names_in_words(arena, figure->without_curve, 8));
	disclose(figure, analysis, subject);
	return figure;
}
