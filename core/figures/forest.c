#include "core/figures/forest.h"

void forest_add_line(Arena *arena, Panel *panel, const char *name, Estimate ratio, int style)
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

Panel forest_panel(const char *title, MetricId metric)
{
	return (Panel){.title = title,
	               .x.label = metrics[metric].direction == LOWER_IS_BETTER ? "speed-up (%)" : "change (%)",
	               .y = {"", SCALE_NAMES, -0.5}};
}

void forest_finish(Figure *figure, Panel *panel)
{
	panel->y.high = (double)panel->y.names.count - 0.5;
	Mark *rule = panel_add_mark(figure->arena, panel, MARK_RULE, -1);
	VEC_PUSH(figure->arena, rule->points, (Point){0, panel->y.low});
	VEC_PUSH(figure->arena, rule->points, (Point){0, panel->y.high});
	panel_fit_x(panel);
	figure_add_panel(figure, *panel);
}
