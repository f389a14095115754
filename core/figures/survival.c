#include "core/analysis/bugs.h"
#include "core/figures/figures.h"
#include "core/present/method.h"

static void add_steps(Arena *arena, Panel *panel, const BugRow *row, int style, double unit_s)
{
	const BugSide *side = &row->side;
	if (!side->count)
		return;
	Mark *line = panel_add_mark(arena, panel, MARK_LINE, style);
	double level = 100;
	EACH (step, side->survival.points, side->survival.count) {
		VEC_PUSH(arena, line->points, (Point){step->x / unit_s, level});
		level = 100 * step->y;
		VEC_PUSH(arena, line->points, (Point){step->x / unit_s, level});
	}
	/* Nothing is known after the last trial has ended. */
	VEC_PUSH(arena, line->points, (Point){VEC_LAST(side->lifetimes).time / unit_s, level});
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
		Panel panel = {.title = bug_subject(arena, first),
		               .x = time_axis(first->horizon_s, &unit_s),
		               .y = {"% not found", SCALE_NUMBER, -3, 103}};
		size_t found = 0;
		Extent counts = no_extent();
		for (; end < report.rows.count && report.rows.at[end].scope == first->scope &&
		       text_equal(report.rows.at[end].bug, first->bug);
		     end++) {
			const BugRow *row = &report.rows.at[end];
			add_steps(arena, &panel, row, analysis_config_index(analysis, row->side.cell->config), unit_s);
			found += row->side.found;
			extent_add(&counts, (double)row->side.count);
		}
		if (!subject_has(subject, first->scope) || !(subject.bug ? text_equal(subject.bug, first->bug) : found > 0))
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
