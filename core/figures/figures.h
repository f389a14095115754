/* The figures. A new kind is a file in this folder and a row in figures.c. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/present/figure.h"

/* What a figure is to show. */
typedef struct Subject {
	const char *target; /* NULL for a grid of all */
	const char *bug;    /* NULL for all */
	const Trial *trial; /* the one to point out, or NULL */
	MetricId metric;    /* METRIC_COUNT for the first */
	/* For a curve, in seconds or executions as its axis counts. */
	Interval stretch;   /* all of it where that is empty */
	double cursor;      /* none at 0 */
	bool totals_only;   /* of a forest plot: one line for each config */
	bool with_readouts; /* of a curve */
} Subject;

/* Adds the panels and the caption. False when the data cannot support the figure. */
typedef bool FigureBuilder(Figure *figure, Analysis *analysis, Subject subject, Error *error);

typedef struct FigureSpec {
	const char *name, *title;
	FigureBuilder *build;
	MarkKind legend;     /* how configs are shown in the legend; MARK_BOX where an axis names them */
	const char *takes;   /* the particular settings that it uses, or the values that it has anyway */
	const char *refuses; /* the values of those that it cannot draw, as axis=execs */
	const char *example; /* the words after its name; NULL where the demo will do */

} FigureSpec;

extern const FigureSpec figure_specs[];
extern const size_t figure_spec_count;
/* One that has no name on the command line: the subject's trial over its fellows. */
extern const FigureSpec trial_figure_spec;

/* NULL when there is none of that name. */
const FigureSpec *figure_named(const char *name);
/* NULL when the data cannot support the figure. It borrows nothing from the analysis. */
Figure *figure_build(Arena *arena, const FigureSpec *spec, Analysis *analysis, Subject subject, Error *error);

FigureBuilder build_curve_figure, build_box_figure, build_throughput_figure, build_survival_figure,
    build_ranking_figure, build_union_figure, build_overall_figure, build_overall_curve_figure, build_trial_figure,
    build_trend_figure, build_factors_figure, build_sweep_figure;

/* For the builders. */
static inline bool subject_has(Subject subject, const Scope *scope)
{
	return !subject.target || text_equal(subject.target, scope->target);
}

static inline Scale metric_scale(MetricId metric, Unit unit)
{
	return metric_is_whole(metric, unit) ? SCALE_WHOLE : SCALE_NUMBER;
}

/* Keeps the panel unless it is empty, and drops the marks that are. */
void figure_add_panel(Figure *figure, Panel panel);
/* Notes the configs that a panel of coverage leaves out, for the caption. */
void figure_name_off_scale(Figure *figure, const Scope *scope);
