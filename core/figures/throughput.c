#include "core/figures/figures.h"
#include "core/present/method.h"

static void add_dots(Arena *arena, Panel *panel, const Cell *cell, Mark dots, const Trial *pointed)
{
	EACH (member, cell->members, cell->count) {
		Point point = {member->value[METRIC_EXECS], member->value[METRIC_FINAL]};
		bool wanted = dots.pointed ? member->trial == pointed : member_included(member) != dots.hollow;
		if (wanted && known(point.x + point.y) && !cell->off_scale)
			VEC_PUSH(arena, dots.points, point);
	}
	VEC_PUSH(arena, panel->marks, dots);
}

bool build_throughput_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	Extent horizons = no_extent();
	VEC_EACH (scope, analysis->scopes) {
		if (!subject_has(subject, scope))
			continue;
		Panel panel = {.title = scope->target,
		               .x.label = "execs/s",
		               .y = {metric_title(arena, METRIC_FINAL, scope->unit), metric_scale(METRIC_FINAL, scope->unit)}};
		for (int layer = 0; layer < 3; layer++)
			VEC_EACH (cell, scope->cells)
				add_dots(arena, &panel, cell,
				         (Mark){MARK_DOTS, analysis_config_index(analysis, cell->config), .hollow = layer == 0,
				                .pointed = layer == 2},
				         subject.trial);
		panel_fit_x(&panel);
		panel_fit_y(&panel);
		figure_add_panel(figure, panel);
		figure_name_off_scale(figure, scope);
		extent_add(&horizons, scope->horizon_s);
	}
	figure->caption =
	    arena_printf(arena, "Each trial's execs/s against its coverage %s; a cross is a trial that is left out.",
	                 words_horizon(arena, analysis, horizons));
	return figure->panels.count || error_set(error, "no trial records both its coverage and its execs/s");
}
