/* One trial over its fellows, with its rate and its setup. */
#include "core/analysis/builds.h"
#include "tui/workbench/widgets/parts.h"

static const char *setup_words(Arena *arena, const Trial *trial)
{
	NameList words = {0};
	VEC_EACH (fact, trial->setup.facts)
		VEC_PUSH(arena, words, fact_words(arena, fact->name, fact->value));
	return arena_printf(arena, "Read as %s from %s. Setup: %s.", trial->format, trial->path,
	                    words.count ? names_join(arena, words, ", ") : "not recorded");
}

void draw_trial(Workbench *bench, Canvas *canvas, Rect area)
{
	const Member *member = selected_member(bench);
	if (!member) {
		draw_trials(bench, canvas, area);
		return;
	}
	Arena *arena = canvas->arena;
	NameList facts = {0};
	if (known(member->value[METRIC_FINAL]))
		VEC_PUSH(arena, facts,
		         arena_printf(arena, "%s %s", number_round(arena, member->value[METRIC_FINAL]),
		                      member->cell->unit ? member->cell->unit : UNIT_EDGES));
	if (known(member->value[METRIC_EXECS]))
		VEC_PUSH(arena, facts, arena_printf(arena, "%s execs/s", number_round(arena, member->value[METRIC_EXECS])));
	if (known(member->end_s))
		VEC_PUSH(arena, facts, number_duration(arena, member->end_s));
	VEC_PUSH(arena, facts, !member_included(member) ? "left out" : member->trial->running ? "running" : "included");
	Rect line = inset(rect_take_top(&area, 1));
	int x = canvas_text(canvas, line.x, line.y, line.width, member->trial->id, INK_TITLE) + 2;
	canvas_text(canvas, x, line.y, rect_right(line) - x, names_join(arena, facts, " · "), INK_TEXT);

	draw_detail(bench, canvas, &area, selected_row(bench)->detail + strlen(member->trial->id) + strlen(" – "));
	canvas_paragraph(canvas, inset(rect_take_bottom(&area, area.height >= 16 ? 3 : 2)),
	                 setup_words(arena, member->trial), INK_QUIET);
	const Figure *figure = trial_figure(arena, member, analysis_config_index(bench->analysis, member->cell->config));
	if (figure->panels.count)
		draw_figure(canvas, inset(area), figure);
	else
		canvas_paragraph(canvas, inset(area), "The trial has no values over time.", INK_QUIET);
}
