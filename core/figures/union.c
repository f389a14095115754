#include "core/analysis/unions.h"
#include "core/figures/figures.h"

bool build_union_figure(Figure *figure, Analysis *analysis, Subject subject, Error *error)
{
	Arena *arena = figure->arena;
	VEC_EACH (scope, analysis->scopes) {
		if (!subject_has(subject, scope))
			continue;
		Panel panel = {.title = scope->target, .x = {"trials", SCALE_WHOLE}, .y = {"edges in the union", SCALE_WHOLE}};
		VEC_EACH (cell, scope->cells) {
			NumberList growth = cell_union_growth(arena, cell);
			Mark *line = panel_add_mark(arena, &panel, growth.count > 1 ? MARK_LINE : MARK_DOTS,
			                            analysis_config_index(analysis, cell->config));
			for (size_t i = 0; i < growth.count; i++)
				VEC_PUSH(arena, line->points, (Point){(double)i + 1, growth.at[i]});
		}
		panel_fit_x(&panel);
		panel_fit_y(&panel);
		figure_add_panel(figure, panel);
	}
	figure->caption = "The edges that so many whole trials reach together, as the mean over all ways to choose them.";
	return figure->panels.count ||
	       error_set(error, "a union needs the fuzz_bitmap of every included trial of a config, all from one build");
}
