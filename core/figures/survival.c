#include "core/analysis/bugs.h"
#include "core/figures/figures.h"
#include "core/present/method.h"

static double place_of(const Axis *axis, double time_s, double unit_s)
{
	return axis->scale == SCALE_LOG_TIME ? log10(time_s) : time_s / unit_s;
}

static bool same_bug(const BugRow *a, const BugRow *b)
{
	return a->scope == b->scope && text_equal(a->claim.bug, b->claim.bug);
}

/* A log scale starts a little before the first find, so that the first step is seen. */
static Axis axis_of(const Settings *settings, const BugReport *report, const BugRow *first, double *unit_s)
{
	Axis linear = time_axis(first->horizon_s, unit_s);
	double soonest_s = first->horizon_s;
	for (const BugRow *row = first; row < report->rows.at + report->rows.count && same_bug(row, first); row++)
		if (row->side.survival.count > 1)
			soonest_s = fmin(soonest_s, series_point(row->side.survival, 1).x);
	return settings->axis == AXIS_LOG_TIME ? log_time_axis(soonest_s / 2, first->horizon_s) : linear;
}

static void add_steps(Arena *arena, Panel *panel, const BugRow *row, int style, double unit_s)
{
	const BugSide *side = &row->side;
	if (!side->count)
		return;
	Mark *line = panel_add_mark(arena, panel, MARK_LINE, style);
	double level = 100;
	for (size_t i = 0; i < side->survival.count; i++) {
		Point step = series_point(side->survival, i);
		VEC_PUSH(arena, line->points, (Point){place_of(&panel->x, step.x, unit_s), level});
		level = 100 * step.y;
		VEC_PUSH(arena, line->points, (Point){place_of(&panel->x, step.x, unit_s), level});
	}
	/* Nothing is known after the last trial has ended. */
	VEC_PUSH(arena, line->points, (Point){place_of(&panel->x, VEC_LAST(side->lifetimes).time, unit_s), level});
	/* A log scale has no 0. */
	line->uncut = ARENA_COPY(arena, line, 1);
	line->points.at = ARENA_COPY(arena, line->points.at, line->points.count);
	line->points.capacity = line->points.count;
	VEC_EACH (point, line->points)
		point->x = fmax(point->x, panel->x.low);
}

bool build_survival_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	BugReport report;
	if (!bugs_analyse(arena, analysis, &report, error))
		return false;
	Extent trials = no_extent();
	for (size_t start = 0, end = 0; start < report.rows.count; start = end) {
		const BugRow *first = &report.rows.at[start];
		double unit_s;
		Panel panel = {.title = claim_subject(arena, &first->claim),
		               .x = axis_of(analysis->settings, &report, first, &unit_s),
		               .y = {"% not found", SCALE_NUMBER, -3, 103}};
		size_t found = 0;
		Extent counts = no_extent();
		for (; end < report.rows.count && same_bug(&report.rows.at[end], first); end++) {
			const BugRow *row = &report.rows.at[end];
			/* A config has a row for each of its baselines. */
			if (end > start && row[-1].side.cell == row->side.cell)
				continue;
			add_steps(arena, &panel, row, analysis_config_index(analysis, row->side.cell->config), unit_s);
			found += row->side.found;
			extent_add(&counts, (double)row->side.count);
		}
		if (!subject_has(subject, first->scope) ||
		    !(subject.bug ? text_equal(subject.bug, first->claim.bug) : found > 0))
			continue;
		figure_add_panel(figure, panel);
		extent_add(&trials, counts.low);
		extent_add(&trials, counts.high);
	}
	figure->caption =
	    arena_printf(arena, "Kaplan-Meier estimate of the share of %s that have not yet found %s; lower is better.",
	                 words_trials(arena, trials), report.labelled ? "the bug" : "a crash");
	return figure->panels.count || error_set(error, "no trial found %s",
	                                         subject.bug       ? subject.bug
	                                         : report.labelled ? "a bug"
	                                                           : "a crash");
}
