/* A row for each check, which opens to its details; and what was read and left out. */
#include "core/tables/check_list.h"
#include "tui/widgets/table_page.h"

static bool list_checks(Table *table, Analysis *analysis, const char *target, const char *check, Error *error)
{
	(void)target;
	(void)error;
	if (check)
		build_check_details(table, analysis, check);
	else
		build_check_list(table, analysis);
	return true;
}

static const Listing checks_listing = {"checks", false, list_checks}, check_listing = {"check", true, list_checks};

/* With the files, and with the checks too where there is room. */
static void lay_reading(Workbench *bench, Scene *scene, Rect *area)
{
	const Campaign *campaign = bench_campaign(bench);
	const Trial *example = campaign->trials.at;
	const char *const lines[][2] = {
	    {"layout  ", SCENE_TEXT(scene, "%s: %s → config %s, target %s", campaign->layout, example->path,
	                            example->label[ROLE_CONFIG], example->label[ROLE_TARGET])},
	    {"configs ", names_in_words(&scene->arena, campaign->configs, 20)},
	    {"targets ", names_in_words(&scene->arena, campaign->targets, 20)},
	};
	if (scene->ruler.height < (text_equal(current_page(bench)->table, "sources") ? 20 : 30))
		return;
	EACH (words, lines, COUNT_OF(lines)) {
		Rect text = inset(*area);
		text.height = MIN(text.height, 2);
		scene_text(scene, &text, (*words)[0], INK_HEADING);
		rect_take_top(area, scene_paragraph(scene, text, (*words)[1], INK_TEXT));
	}
	rect_take_top(area, scene->ruler.height >= 28);
}

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, bench->view->id == VIEW_CHECKS ? lay_reading : NULL);
}

static Request handle(Workbench *bench, Request request)
{
	const Row *row = selected_row(bench);
	if (request.id != REQUEST_OPEN || !row || current_page(bench)->listing != &checks_listing)
		return request;
	Place *place = &bench->places[VIEW_CHECK];
	buffer_set(&bench->file, row->bug);
	buffer_cut(&place->row_key, 0);
	place->product_id = 0;
	return (Request){REQUEST_ENTER_VIEW, VIEW_CHECK};
}

const View checks_view = {
    .id = VIEW_CHECKS,
    .tab = VIEW_CHECKS,
    .title = "Checks",
    .pages = {{"checks", .listing = &checks_listing}, {"sources"}, {"left-out"}},
    .page_count = 3,
    .bar = {REQUEST_OPEN, REQUEST_RIGHT, REQUEST_READINGS, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_RELOAD,
            REQUEST_SWAP_LEVELS, REQUEST_LAYOUT},
    .wraps = true,
    .lay_out = lay_out,
    .handle = handle,
};

const View check_view = {
    .id = VIEW_CHECK,
    .tab = VIEW_CHECKS,
    .title = "Check",
    .pages = {{"checks", .listing = &check_listing}},
    .page_count = 1,
    .bar = {REQUEST_DOWN, REQUEST_EXPORT},
    .ignores_filter = true,
    .wraps = true,
    .lay_out = lay_out,
};
