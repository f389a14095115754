/* One trial over the others of its config, with its rate and its setup. */
#include "core/analysis/builds.h"
#include "tui/widgets/panes.h"
#include "tui/widgets/plots.h"

static const char *setup_words(Arena *arena, const Trial *trial)
{
	NameList words = {0};
	VEC_EACH (fact, trial->setup.facts)
		VEC_PUSH(arena, words, fact_words(arena, fact->name, fact->value));
	return arena_printf(arena, "Read as %s from %s. Setup: %s.", trial->format, trial->path,
	                    words.count ? names_join(arena, words, ", ") : "not recorded");
}

static const char *outcome_words(Arena *arena, const Member *member)
{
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
	return names_join(arena, facts, " · ");
}

static Order exported(Workbench *bench)
{
	const Row *row = selected_row(bench);
	return row ? (Order){.figure = &trial_figure_spec, .target = row->target, .trial = row->trial->id} : (Order){0};
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	const Row *row = selected_row(bench);
	const Member *member = member_of_row(bench, row);
	if (!member) {
		bench->listing->lay_out(bench, scene, area);
		return;
	}
	scene->stale = current_result(bench).stale;
	Rect rule = lay_title(scene, &area, member->trial->id, outcome_words(&scene->arena, member));
	scene_text_right(scene, &rule, row_is_marked(bench, row) ? " ■ marked " : "", INK_WARNING);
	lay_detail(bench, scene, &area, row, row->detail + strlen(row->trial->id) + strlen(" – "));
	scene_paragraph(scene,
	                inset(rect_take_bottom(&area, area.height >= 16   ? 3
	                                              : area.height >= 12 ? 2
	                                                                  : 0)),
	                setup_words(&scene->arena, member->trial), INK_QUIET);
	Result result = shelf_get(&bench->shelf, exported(bench));
	lay_figure(scene, inset(area), result);
	if (result.product && result.product->problem)
		scene_paragraph(scene, inset(area), SCENE_TEXT(scene, "Nothing to draw: %s.", result.product->problem),
		                INK_QUIET);
}

static Request handle(Workbench *bench, Request request)
{
	(void)bench;
	return request.id == REQUEST_OPEN ? (Request){REQUEST_NONE} : request;
}

const View trial_view = {
    .id = VIEW_TRIAL,
    .tab = VIEW_TRIALS,
    .title = "Trial",
    .bar = {REQUEST_DOWN, REQUEST_EXCLUDE, REQUEST_MARK, REQUEST_EXPORT, REQUEST_NEXT_FLAGGED, REQUEST_UNDO},
    .lay_out = lay_out,
    .handle = handle,
    .exported = exported,
};
