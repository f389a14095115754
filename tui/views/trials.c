/* The trials, the flagged ones first: all of them, or those of one config on one target. */
#include "tui/widgets/list_and_plot.h"
#include "tui/widgets/panes.h"

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	const Table *table = rows_or_excuse(bench, scene, &area);
	if (!table)
		return;
	if (bench->listing->id == VIEW_CELL)
		lay_table_title(bench, scene, &area,
		                SCENE_TEXT(scene, "%s on %s", buffer_text(&bench->config), buffer_text(&bench->target)),
		                SCENE_TEXT(scene, "%zu trial%s", table->rows.count, plural(table->rows.count)));
	else
		lay_table_title(bench, scene, &area, "Trials", table->brief);
	Rect rule = lay_detail(bench, scene, &area, selected_row(bench), NULL);
	size_t marked = 0;
	if (bench->marked.count)
		VEC_EACH (member, bench_analysis(bench)->members)
			marked += map_get(&bench->marked, member->trial->id) != NULL;
	if (marked)
		scene_spot(
		    scene,
		    scene_text_right(scene, &rule, SCENE_TEXT(scene, " %zu marked: x excludes them ", marked), INK_WARNING),
		    (Request){REQUEST_EXCLUDE});
	lay_list_and_plot(bench, scene, area, false);
}

static bool is_of_cell(const Workbench *bench, const Row *row)
{
	return text_equal(row->target, buffer_text(&bench->target)) && text_equal(row->config, buffer_text(&bench->config));
}

const View trials_view = {
    .id = VIEW_TRIALS,
    .tab = VIEW_TRIALS,
    .title = "Trials",
    .pages = {{"trials", "throughput"}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_MARK, REQUEST_EXCLUDE, REQUEST_UNDO, REQUEST_FILTER, REQUEST_EXPORT,
            REQUEST_EXCLUDE_SECTION, REQUEST_TOGGLE_GAPS, REQUEST_NEXT_FLAGGED, REQUEST_TOGGLE_PLOT},
    .lesser_columns = "flags",
    .lay_out = lay_out,
};

const View cell_view = {
    .id = VIEW_CELL,
    .tab = VIEW_TRIALS,
    .title = "Trials",
    .pages = {{"trials", "throughput"}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_MARK, REQUEST_EXCLUDE, REQUEST_UNDO, REQUEST_TOGGLE_GAPS, REQUEST_TOGGLE_PLOT,
            REQUEST_SORT},
    .hidden_columns = "config target",
    .ignores_filter = true,
    .lay_out = lay_out,
    .shows = is_of_cell,
};
