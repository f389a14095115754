/* Time to bug, and for a bug that is named by its stack, that stack and its smallest input. */
#include "core/analysis/bugs.h"
#include "core/base/unicode.h"
#include "tui/widgets/panes.h"
#include "tui/widgets/table_page.h"

enum { MOST_INPUT_BYTES_SHOWN = 600 };

static const Crash *selected_crash(Workbench *bench)
{
	const Row *row = selected_row(bench);
	return row && row->bug && analysis_scope(bench_analysis(bench), row->target)
	           ? analysis_bug_crash(bench_analysis(bench), row->target, row->bug)
	           : NULL;
}

static const char *input_words(Scene *scene, const Crash *crash)
{
	Span bytes = {crash->input_bytes.length ? crash->input_bytes.at : "",
	              MIN(crash->input_bytes.length, MOST_INPUT_BYTES_SHOWN)};
	if (!crash->input)
		return "not kept; `fuzzstat crashes` finds the smallest";
	return SCENE_TEXT(scene, "%.0f byte%s%s%s", crash->input_size, crash->input_size == 1 ? "" : "s",
	                  bytes.length ? ": " : "", text_printable(&scene->arena, bytes));
}

static void lay_labelled(Scene *scene, Rect *area, const char *label, const char *text, int most_lines)
{
	Rect words = inset(*area), name = rect_take_left(&words, 7);
	scene_text(scene, &name, label, INK_HEADING);
	words.height = MIN(words.height, most_lines);
	rect_take_top(area, scene_paragraph(scene, words, text, INK_TEXT));
}

static void lay_crash_in_brief(Workbench *bench, Scene *scene, Rect *area)
{
	const Crash *crash = selected_crash(bench);
	if (!crash || area->height < 12)
		return;
	NameList functions = {0};
	VEC_EACH (frame, crash->stack)
		VEC_PUSH(&scene->arena, functions, frame->function);
	Rect lines = rect_take_bottom(area, 2);
	lay_labelled(scene, &lines, "stack", names_join(&scene->arena, functions, " ← "), 1);
	lay_labelled(scene, &lines, "input", input_words(scene, crash), 1);
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, lay_crash_in_brief);
}

static Request handle(Workbench *bench, Request request)
{
	if (request.id != REQUEST_OPEN || bench->view->id == VIEW_CRASH)
		return request.id == REQUEST_OPEN ? (Request){REQUEST_NONE} : request;
	return selected_crash(bench) ? (Request){REQUEST_ENTER_VIEW, VIEW_CRASH} : request;
}

static void lay_out_crash(Workbench *bench, Scene *scene, Rect area)
{
	const Crash *crash = selected_crash(bench);
	const Row *row = selected_row(bench);
	if (!crash) {
		lay_out(bench, scene, area);
		return;
	}
	scene->stale = current_result(bench).stale;
	lay_title(scene, &area, row->bug, SCENE_TEXT(scene, "%s · %s", row->target, crash->kind));
	lay_detail(bench, scene, &area, row, NULL);
	if (crash->input)
		lay_labelled(scene, &area, "file", crash->input, 2);
	lay_labelled(scene, &area, "input", input_words(scene, crash), MAX(area.height / 4, 1));
	rect_take_top(&area, area.height > (int)crash->stack.count + 1);
	lay_title(scene, &area, "Stack", "innermost first; stacks only approximate bugs");
	for (size_t i = 0; i < crash->stack.count && area.height; i++) {
		Rect line = inset(rect_take_top(&area, 1));
		bool is_cut = !area.height && i + 1 < crash->stack.count;
		scene_text(scene, &line,
		           is_cut ? SCENE_TEXT(scene, "and %zu more", crash->stack.count - i)
		                  : SCENE_TEXT(scene, "#%-2zu %s  ", i, crash->stack.at[i].function),
		           INK_TEXT);
		scene_text(scene, &line, is_cut ? "" : crash->stack.at[i].place, INK_QUIET);
	}
}

static bool has_finds(const Analysis *analysis)
{
	VEC_EACH (scope, analysis->scopes)
		if (scope->has_finds)
			return true;
	return false;
}

const View bugs_view = {
    .id = VIEW_BUGS,
    .tab = VIEW_BUGS,
    .title = "Bugs",
    .pages = {{"bugs", "survival"}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_TOGGLE_PLOT, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_PICK_BASELINE, REQUEST_EARLIER,
            REQUEST_SORT, REQUEST_NEXT_CORRECTION},
    .lay_out = lay_out,
    .has_content = has_finds,
    .handle = handle,
};

const View crash_view = {
    .id = VIEW_CRASH,
    .tab = VIEW_BUGS,
    .title = "Crash",
    .bar = {REQUEST_DOWN},
    .lay_out = lay_out_crash,
    .handle = handle,
};
