/* A campaign while it runs: its progress, the verdict so far, and each trial. */
#include "core/analysis/live.h"
#include "tui/widgets/list.h"
#include "tui/widgets/panes.h"

enum { BAR_WIDTH = 24, MOST_VERDICT_LINES = 3 };

static void lay_progress(const Workbench *bench, Scene *scene, Rect line, const char *words)
{
	double share = campaign_outlook(bench_analysis(bench)).share;
	if (known(share) && line.width >= 3 * BAR_WIDTH) {
		Rect bar = rect_take_left(&line, BAR_WIDTH);
		scene_fill(scene, rect_take_left(&bar, (int)(share * BAR_WIDTH)), L'█', INK_KEY);
		scene_fill(scene, bar, L'░', INK_FRAME);
		rect_take_left(&line, 1);
	}
	scene_text(scene, &line, known(share) ? SCENE_TEXT(scene, "%.0f%%  ", floor(100 * share)) : "", INK_TITLE);
	scene_text(scene, &line, words, INK_TEXT);
}

static void lay_verdicts(Workbench *bench, Scene *scene, Rect *area)
{
	const Table *overview = result_table(shelf_get(&bench->shelf, (Order){.table = &overview_spec}));
	NameList sentences = {0};
	if (!overview || !overview->claims.count)
		return;
	VEC_EACH (row, overview->rows)
		if (*row_entry(overview, row, "in_brief")->text)
			VEC_PUSH(&scene->arena, sentences, row_entry(overview, row, "in_brief")->text);
	VEC_EACH (finding, overview->findings)
		VEC_PUSH(&scene->arena, sentences, *finding);
	Rect words = inset(*area);
	words.height = MIN(MOST_VERDICT_LINES, area->height / 4);
	Rect label = rect_take_left(&words, (int)strlen("Interim: "));
	scene_text(scene, &label, bench_campaign(bench)->interim ? "Interim:" : "Result:", INK_WARNING);
	words.height = scene_paragraph(scene, words, names_join(&scene->arena, sentences, "\n"), INK_TEXT);
	scene_spot(scene, rect_take_top(area, words.height), (Request){REQUEST_VIEW, VIEW_OVERVIEW});
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	const Table *table = rows_or_excuse(bench, scene, &area);
	if (!table)
		return;
	lay_detail(bench, scene, &area, selected_row(bench), NULL);
	lay_progress(bench, scene, inset(rect_take_top(&area, 1)), table->findings.at[0]);
	lay_verdicts(bench, scene, &area);
	lay_table_title(bench, scene, &area, "Live", table->brief);
	lay_list(bench, scene, area, false);
}

static bool is_live(const Workbench *bench)
{
	return bench->setup.watches || bench_campaign(bench)->interim;
}

const View live_view = {
    .id = VIEW_LIVE,
    .tab = VIEW_LIVE,
    .title = "Live",
    .pages = {{"live"}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_NEXT_VIEW, REQUEST_FILTER, REQUEST_SORT, REQUEST_EXCLUDE, REQUEST_EXPORT},
    .hidden_columns = "state",
    .lay_out = lay_out,
    .has_tab = is_live,
};
