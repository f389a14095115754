/* The views that are a table, its result in words, and a figure of the selected row. */
#include "tui/widgets/table_page.h"

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, NULL);
}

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
	if (scene->ruler.height < 20)
		return;
	EACH (words, lines, COUNT_OF(lines)) {
		Rect line = inset(rect_take_top(area, 1));
		scene_text(scene, &line, (*words)[0], INK_HEADING);
		scene_text(scene, &line, (*words)[1], INK_TEXT);
	}
	rect_take_top(area, scene->ruler.height >= 28);
}

static void lay_out_checks(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, lay_reading);
}

const View groups_view = {
    .id = VIEW_GROUPS,
    .tab = VIEW_GROUPS,
    .title = "Groups",
    .pages = {{"groups"}},
    .page_count = 1,
    .bar = {REQUEST_GROUPS, REQUEST_PICK_METRIC, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_SORT, REQUEST_PICK_BASELINE,
            REQUEST_NEXT_CORRECTION},
    .lay_out = lay_out,
};

const View ranking_view = {
    .id = VIEW_RANKING,
    .tab = VIEW_RANKING,
    .title = "Ranking",
    .short_title = "Rank",
    .pages = {{"ranking", "ranking"}, {"pairs"}, {"coverage"}, {"union", "union"}, {"overall", "overall"}, {"overlap"}},
    .page_count = 6,
    .bar = {REQUEST_RIGHT, REQUEST_PICK_METRIC, REQUEST_TOGGLE_PLOT, REQUEST_EXPORT, REQUEST_FILTER, REQUEST_SORT,
            REQUEST_NEXT_CORRECTION},
    .lay_out = lay_out,
};

const View checks_view = {
    .id = VIEW_CHECKS,
    .tab = VIEW_CHECKS,
    .title = "Checks",
    .pages = {{"checks"}, {"sources"}, {"left-out"}},
    .page_count = 3,
    .bar = {REQUEST_RIGHT, REQUEST_READINGS, REQUEST_FILTER, REQUEST_EXPORT, REQUEST_RELOAD, REQUEST_SWAP_LEVELS,
            REQUEST_LAYOUT},
    .lay_out = lay_out_checks,
};

const View more_view = {
    .id = VIEW_MORE,
    .tab = VIEW_MORE,
    .title = "More",
    .pages = {{"paired"}, {"ratio"}, {"power"}, {"phases"}, {"measurements"}, {"horizons"}, {"gate"}, {"sequential"}},
    .page_count = 8,
    .bar = {REQUEST_RIGHT, REQUEST_PICK_METRIC, REQUEST_SETTINGS, REQUEST_EXPORT, REQUEST_FILTER, REQUEST_SORT,
            REQUEST_PICK_BASELINE},
    .lay_out = lay_out,
};
