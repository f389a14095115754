#include "core/analysis/flags.h"
#include "tui/workbench/widgets/list.h"
#include "tui/workbench/widgets/parts.h"

/* What deserves a look, and where. */
static const char *pointers(Arena *arena, Analysis *analysis)
{
	size_t flagged[FLAG_COUNT] = {0}, left_out = 0;
	analysis_flag(analysis);
	VEC_EACH (member, analysis->members) {
		for (Flag flag = 0; flag < FLAG_COUNT; flag++)
			flagged[flag] += member->flags >> flag & 1;
		left_out += !member_included(member);
	}
	NameList counts = {0};
	if (left_out)
		VEC_PUSH(arena, counts, arena_printf(arena, "%zu left out", left_out));
	for (Flag flag = 0; flag < FLAG_COUNT; flag++)
		if (flagged[flag] && flag != FLAG_LOW && flag != FLAG_HIGH)
			VEC_PUSH(arena, counts, arena_printf(arena, "%zu %s", flagged[flag], flag_name(flag)));
	size_t warnings = notices_count(analysis->campaign->notices, SEVERITY_WARNING) +
	                  notices_count(analysis->notices, SEVERITY_WARNING);
	size_t notes = analysis->campaign->notices.count + analysis->notices.count - warnings;
	return arena_printf(
	    arena, "%s%s",
	    counts.count ? arena_printf(arena, "Trials: %s: press 3. ", names_in_words(arena, counts, 3)) : "",
	    warnings || notes ? arena_printf(arena, "%zu %s%s on the input: press 7.", warnings ? warnings : notes,
	                                     warnings ? "warning" : "note", plural(warnings ? warnings : notes))
	                      : "");
}

void draw_overview(Workbench *bench, Canvas *canvas, Rect area)
{
	Result result = current_rows(bench);
	if (draw_absence(bench, canvas, &area, result))
		return;
	const Table *table = result.table;
	const Row *row = selected_row(bench);
	draw_brief(bench, canvas, &area, table->brief);
	const char *hints = pointers(canvas->arena, bench->analysis);
	Rect hint_line = inset(rect_take_bottom(&area, *hints != 0));
	canvas_text(canvas, hint_line.x, hint_line.y, hint_line.width, hints, INK_WARNING);
	draw_detail(bench, canvas, &area, row ? row->detail : NULL);
	draw_list(bench, canvas, rect_take_top(&area, list_height(table)), current_place(bench), false);

	rect_take_top(&area, 1);
	VEC_EACH (finding, table->findings)
		if (area.height >= 3)
			rect_take_top(&area, canvas_paragraph(canvas, inset(area), *finding, INK_TEXT));
	rect_take_top(&area, 1);
	const Figure *curves = area.height >= 10 ? figure_of(bench, "curve", (Subject){0}) : NULL;
	if (area.height >= 10 && !curves)
		curves = figure_of(bench, "box", (Subject){0});
	if (curves)
		draw_figure(canvas, inset(area), curves);
}
