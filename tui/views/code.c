/* Source coverage: from a file, or a function whose reach differs, down to the lines. */
#include "tui/widgets/table_page.h"

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, NULL);
}

static bool has_source_coverage(const Workbench *bench)
{
	return bench_campaign(bench)->has_source_coverage;
}

static Request handle(Workbench *bench, Request request)
{
	const Row *row = selected_row(bench);
	if (request.id != REQUEST_OPEN || !row)
		return request;
	const Table *table = current_rows(bench);
	const Entry *file = row_entry(table, row, "file"), *line = row_entry(table, row, "line");
	if (bench->view->id == VIEW_SOURCE || (!file && !line))
		return (Request){REQUEST_NONE};
	if (file) {
		buffer_set(&bench->target, row->target);
		buffer_set(&bench->file, file->text);
	}
	ViewId next = line ? VIEW_SOURCE : VIEW_FUNCTIONS;
	Place *place = &bench->places[next];
	place_seek(place, &(Row){.target = row->target,
	                         .bug = source_place(&bench->scene.arena, bench->file.bytes, line ? line->number : 0)});
	place->cursor = 0;
	/* A function starts near the top, with its body below. */
	place->top = SIZE_MAX;
	return (Request){REQUEST_ENTER_VIEW, next};
}

const View code_view = {
    .id = VIEW_CODE,
    .tab = VIEW_CODE,
    .title = "Code",
    .pages = {{"code", .listing = &files_listing}, {"code"}, {"relcov"}},
    .page_count = 3,
    .bar = {REQUEST_OPEN, REQUEST_RIGHT, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_SORT, REQUEST_PICK_BASELINE},
    .lay_out = lay_out,
    .has_tab = has_source_coverage,
    .handle = handle,
};

const View functions_view = {
    .id = VIEW_FUNCTIONS,
    .tab = VIEW_CODE,
    .title = "Functions",
    .pages = {{"code", .listing = &functions_listing}},
    .page_count = 1,
    .bar = {REQUEST_OPEN, REQUEST_SORT, REQUEST_EXPORT},
    .ignores_filter = true,
    .lay_out = lay_out,
    .handle = handle,
};

const View source_view = {
    .id = VIEW_SOURCE,
    .tab = VIEW_CODE,
    .title = "Source",
    .pages = {{"code", .listing = &source_listing}},
    .page_count = 1,
    .bar = {REQUEST_DOWN},
    .ignores_filter = true,
    .lay_out = lay_out,
    .handle = handle,
};
