/* The views that are a table, its result in words, and a figure of the selected row. */
#include "core/present/method.h"
#include "tui/widgets/table_page.h"

static void lay_out(Workbench *bench, Scene *scene, Rect area)
{
	lay_table_page(bench, scene, area, NULL);
}

static bool has_rates(const Analysis *analysis)
{
	return has_comparisons(analysis) && analysis->has_metric[METRIC_EXECS];
}

static bool has_course(const Analysis *analysis)
{
	return has_comparisons(analysis) && known(analysis_horizons(analysis).low) &&
	       (analysis->has_metric[METRIC_AUC] || analysis->has_metric[METRIC_BUGS]);
}

static bool has_more(const Analysis *analysis)
{
	return has_comparisons(analysis) || analysis->has_metric[METRIC_CORPUS];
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
    .has_content = has_rates,
};

const View ranking_view = {
    .id = VIEW_RANKING,
    .tab = VIEW_RANKING,
    .title = "Ranking",
    .short_title = "Rank",
    .pages = {{"ranking", "ranking"},
              {"factors", "factors"},
              {"best", "sweep"},
              {"pairs"},
              {"coverage"},
              {"union", "union"},
              {"overall", "overall"},
              {"overlap"}},
    .page_count = 8,
    .bar = {REQUEST_RIGHT, REQUEST_PICK_METRIC, REQUEST_TOGGLE_PLOT, REQUEST_EXPORT, REQUEST_FILTER, REQUEST_SORT,
            REQUEST_NEXT_CORRECTION},
    .lay_out = lay_out,
    .has_content = has_results,
};

const View more_view = {
    .id = VIEW_MORE,
    .tab = VIEW_MORE,
    .title = "More",
    .pages = {{"paired"},
              {"ratio", .applies = has_comparisons},
              {"power", .applies = has_comparisons},
              {"phases"},
              {"measurements"},
              {"horizons", .applies = has_course},
              {"gate", .applies = has_comparisons},
              {"sequential"},
              {"experiments"}},
    .page_count = 9,
    .bar = {REQUEST_RIGHT, REQUEST_PICK_METRIC, REQUEST_SETTINGS, REQUEST_EXPORT, REQUEST_FILTER, REQUEST_SORT,
            REQUEST_PICK_BASELINE},
    .lay_out = lay_out,
    .has_content = has_more,
};
