/* The result against a numeric factor: a panel for each target, and a line for each setting of the other factors. */
#include "core/analysis/comparison.h"
#include "core/claims/effects.h"
#include "core/figures/figures.h"
#include "core/present/method.h"

/* Levels that span this ratio are spaced by their logarithms. */
#define LEAST_SPAN_FOR_LOGS 16

typedef struct Sweep {
	const Factor *factor;
	NameList levels; /* those that are numbers, rising */
	bool is_logarithmic;
	VEC(const Variant *) lines; /* one config of each */
} Sweep;

static int by_number(const void *a, const void *b)
{
	return ORDER(level_number(*(const char *const *)a), level_number(*(const char *const *)b));
}

static NameList numeric_levels(Arena *arena, const Factor *factor)
{
	NameList levels = {0};
	VEC_EACH (level, factor->levels)
		if (known(level_number(*level)))
			VEC_PUSH(arena, levels, *level);
	VEC_SORT(levels, by_number);
	return levels;
}

static bool is_on_line(const Sweep *sweep, const Variant *variant, const Variant *line)
{
	return variant && fact_named(variant->levels, sweep->factor->name) &&
	       variants_agree(variant, line, sweep->factor->name);
}

/* Of several numeric factors, the one with the most levels; it has none if there is none. */
static Sweep sweep_of(Arena *arena, const Analysis *analysis)
{
	Sweep sweep = {0};
	FactorList factors = analysis_factors(arena, analysis);
	VEC_EACH (factor, factors) {
		NameList levels = numeric_levels(arena, factor);
		if (levels.count > MAX(sweep.levels.count, 1) && !factor_is_switch(factor))
			sweep = (Sweep){factor, levels};
	}
	if (!sweep.factor)
		return sweep;
	double least = level_number(sweep.levels.at[0]);
	sweep.is_logarithmic = least > 0 && level_number(VEC_LAST(sweep.levels)) >= LEAST_SPAN_FOR_LOGS * least;
	VEC_EACH (config, analysis->configs) {
		const Variant *variant = campaign_variant(analysis->campaign, *config);
		bool is_new = is_on_line(&sweep, variant, variant);
		VEC_EACH (line, sweep.lines)
			is_new = is_new && !is_on_line(&sweep, variant, *line);
		if (is_new)
			VEC_PUSH(arena, sweep.lines, variant);
	}
	return sweep;
}

static void add_line(Arena *arena, Panel *panel, const Analysis *analysis, const Sweep *sweep, const Scope *scope,
                     MetricId metric, int style)
{
	PointList centers = {0}, lower = {0}, upper = {0};
	VEC_EACH (level, sweep->levels)
		VEC_EACH (cell, scope->cells) {
			const Variant *variant = campaign_variant(analysis->campaign, cell->config);
			if (!is_on_line(sweep, variant, sweep->lines.at[style]) ||
			    !text_equal(fact_named(variant->levels, sweep->factor->name), *level) ||
			    (cell->off_scale && metrics[metric].of_coverage))
				continue;
			Description about = cell_describe_metric(analysis, cell, metric);
			double x = sweep->is_logarithmic ? log2(level_number(*level)) : level_number(*level);
			if (!about.count)
				continue;
			VEC_PUSH(arena, centers, (Point){x, description_center(about, analysis->settings->center)});
			VEC_PUSH(arena, lower, (Point){x, about.q1});
			VEC_PUSH(arena, upper, (Point){x, about.q3});
		}
	Mark *band = panel_add_mark(arena, panel, MARK_BAND, style);
	band->points = lower;
	band->upper = upper;
	/* A longer line would get markers of its own, between the levels. */
	for (size_t i = 1; i < centers.count; i++)
		panel_add_mark(arena, panel, MARK_LINE, style)->points =
		    (PointList){ARENA_COPY(arena, centers.at + i - 1, 2), 2, 2};
	panel_add_mark(arena, panel, MARK_DOTS, style)->points = centers;
}

static const char *line_name(Arena *arena, const Sweep *sweep, const Variant *line)
{
	Variant rest = {line->family};
	VEC_EACH (level, line->levels)
		if (!text_equal(level->name, sweep->factor->name))
			VEC_PUSH(arena, rest.levels, *level);
	return variant_name(arena, rest);
}

bool build_sweep_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	if (!factors_check(analysis, error))
		return false;
	Sweep sweep = sweep_of(arena, analysis);
	if (!sweep.factor)
		return error_set(error, "a sweep needs a factor whose levels are numbers; `plot factors` shows the others");
	const char *name = sweep.factor->name,
	           *label = arena_printf(arena, sweep.is_logarithmic ? "log2 of %s" : "%s", name);
	VEC_EACH (scope, analysis->scopes) {
		if (!subject_has(subject, scope))
			continue;
		Panel panel = {scope->target,
		               {label},
		               {metric_title(arena, subject.metric, scope->unit), metric_scale(subject.metric, scope->unit)}};
		for (size_t line = 0; line < sweep.lines.count; line++)
			add_line(arena, &panel, analysis, &sweep, scope, subject.metric, (int)line);
		if (metrics[subject.metric].of_coverage)
			figure_name_off_scale(figure, scope);
		panel_fit_x(&panel);
		panel_fit_y(&panel);
		figure_add_panel(figure, panel);
	}
	if (!figure->panels.count)
		return error_set(error, "no trial has a value at the horizon; see `table trials`");
	for (size_t line = 0; line < sweep.lines.count && sweep.lines.count > 1; line++)
		VEC_PUSH(arena, figure->legend,
		         (LegendEntry){line_name(arena, &sweep, sweep.lines.at[line]), (int)line, MARK_LINE});
	figure->caption = arena_printf(
	    arena, "The %s of %s %s, at %s = %s; a band spans the quartiles.%s", words_center(analysis->settings),
	    words_metrics(arena, analysis, one_metric(subject.metric)),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), name, names_in_words(arena, sweep.levels, 12),
	    sweep.levels.count < sweep.factor->levels.count ? " Levels that are no numbers are not drawn." : "");
	return true;
}
