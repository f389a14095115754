#include "tui/widgets/panes.h"
#include "tui/state/pages.h"

/* Whole parts go before any is cut: of four the second, which names the test, and then the last ones. */
static const char *fitting_parts(Scene *scene, const char *words, int width)
{
	NameList parts = {0};
	for (const char *end; (end = strstr(words, " · ")); words = end + strlen(" · "))
		VEC_PUSH(&scene->arena, parts, arena_span(&scene->arena, words, (size_t)(end - words)));
	VEC_PUSH(&scene->arena, parts, words);
	while (parts.count > 1 && scene_measure(scene, names_join(&scene->arena, parts, " · ")) > width)
		if (--parts.count >= 3)
			memmove(parts.at + 1, parts.at + 2, (parts.count - 1) * sizeof *parts.at);
	return names_join(&scene->arena, parts, " · ");
}

Rect lay_title(Scene *scene, Rect *area, const char *title, const char *words)
{
	Rect line = rect_take_top(area, 1);
	scene_fill(scene, line, L'─', INK_FRAME);
	line = inset(line);
	if (*title)
		scene_text(scene, &line, SCENE_TEXT(scene, " %s ", title), INK_HEADING);
	if (*words)
		scene_text(scene, &line,
		           SCENE_TEXT(scene, "%s%s ", *title ? "· " : " ", fitting_parts(scene, words, line.width - 3)),
		           INK_QUIET);
	return line;
}

/* They start further right where the current one would otherwise be off the line. */
static void lay_pages(Workbench *bench, Scene *scene, Rect line)
{
	const View *view = bench->listing;
	const char *labels[MOST_PAGES] = {0};
	size_t current = current_place(bench)->page, first = 0;
	int width = 0;
	for (size_t page = 0; page < view->page_count; page++) {
		bool is_shown = page == current || page_is_listed(bench, &view->pages[page]);
		labels[page] =
		    is_shown ? SCENE_TEXT(scene, page == current ? "[%s]" : " %s ", page_name(&view->pages[page])) : "";
		width += page <= current ? scene_measure(scene, labels[page]) : 0;
	}
	for (; first < current && width > line.width; first++)
		width -= scene_measure(scene, labels[first]);
	for (size_t page = first; page < view->page_count; page++)
		scene_spot(scene, scene_text(scene, &line, labels[page], page == current ? INK_TITLE : INK_TAB),
		           (Request){REQUEST_VIEW, view->id, .page = page});
}

void lay_table_title(Workbench *bench, Scene *scene, Rect *area, const char *title, const char *words)
{
	bool stale = scene->stale;
	scene->stale = false;
	if (bench->listing->page_count > 1)
		lay_pages(bench, scene, inset(rect_take_top(area, 1)));
	const Buffer *sort = &current_place(bench)->sort;
	Rect line = rect_take_top(area, 1), corner = line;
	const char *filter = *current_filter(bench) ? SCENE_TEXT(scene, " /%s ", current_filter(bench)) : "",
	           *order = sort->length ? SCENE_TEXT(scene, " %s%s ", *sort->bytes == '-' ? "↓" : "↑",
	                                              sort->bytes + (*sort->bytes == '-'))
	                                 : "";
	corner = rect_take_right(&line, MIN(scene_measure(scene, filter) + scene_measure(scene, order), line.width / 2));
	scene_text_right(scene, &corner, order, INK_WARNING);
	scene_spot(scene, scene_text(scene, &corner, filter, INK_WARNING), (Request){REQUEST_FILTER});
	scene->stale = stale;
	lay_title(scene, &line, title, words);
}

static int detail_lines(const Scene *scene)
{
	return scene->ruler.height < 22 || scene->ruler.width >= 150 ? 2 : 3;
}

int detail_height(const Scene *scene)
{
	return detail_lines(scene) + (scene->ruler.height >= 18);
}

Rect lay_detail(Workbench *bench, Scene *scene, Rect *area, const Row *row, const char *text)
{
	return lay_tall_detail(bench, scene, area, row, text, 0);
}

Rect lay_tall_detail(Workbench *bench, Scene *scene, Rect *area, const Row *row, const char *text, int least_lines)
{
	enum { LEAST_LEFT = 6 };
	bool stale = scene->stale;
	if (!text)
		text = row && row->detail ? row->detail : "";
	if (row && row->earlier_verdict)
		text = SCENE_TEXT(scene, "» Was: %s. %s", row->earlier_verdict, text);
	if (bench->message.length)
		text = bench->message.bytes;
	int wanted = scene_lines(scene, text, area->width - 2);
	wanted = MAX(wanted, least_lines);
	int more = CLAMP(wanted - detail_lines(scene), 0, area->height - detail_height(scene) - LEAST_LEFT);
	if (!bench->message.length && !(row && row->detail))
		more = 0;
	Rect rule = rect_take_bottom(area, detail_height(scene) + more),
	     lines = inset(rect_take_bottom(&rule, detail_lines(scene) + more));
	scene->stale &= !bench->message.length;
	scene_paragraph(scene, lines, text, bench->message.length ? bench->message_ink : INK_TEXT);
	scene->stale = false;
	rule = lay_title(scene, &rule, "", "");
	scene->stale = stale;
	return rule;
}

const Table *rows_or_excuse(Workbench *bench, Scene *scene, Rect *area)
{
	Result result = current_result(bench);
	scene->stale = result.stale;
	if (result_table(result))
		return current_rows(bench);
	lay_table_title(bench, scene, area, current_spec(bench)->title, "");
	lay_detail(bench, scene, area, NULL, "");
	rect_take_top(area, 1);
	scene_paragraph(scene, inset(inset(*area)),
	                result.product ? SCENE_TEXT(scene, "Nothing to show here: %s.", result.product->problem)
	                               : "Computing…",
	                INK_QUIET);
	return NULL;
}
