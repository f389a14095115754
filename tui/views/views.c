#include "tui/views/views.h"

extern const View overview_view, target_view, trials_view, groups_view, bugs_view, ranking_view, checks_view, more_view,
    cell_view, trial_view, code_view, live_view, crash_view, functions_view, source_view, check_view, trend_view;

const View *const views[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = &overview_view, [VIEW_TARGET] = &target_view,       [VIEW_TRIALS] = &trials_view,
    [VIEW_GROUPS] = &groups_view,     [VIEW_BUGS] = &bugs_view,           [VIEW_RANKING] = &ranking_view,
    [VIEW_CHECKS] = &checks_view,     [VIEW_MORE] = &more_view,           [VIEW_CELL] = &cell_view,
    [VIEW_TRIAL] = &trial_view,       [VIEW_CODE] = &code_view,           [VIEW_LIVE] = &live_view,
    [VIEW_CRASH] = &crash_view,       [VIEW_FUNCTIONS] = &functions_view, [VIEW_SOURCE] = &source_view,
    [VIEW_CHECK] = &check_view,       [VIEW_TREND] = &trend_view,
};

bool view_has_tab(const Workbench *bench, ViewId id)
{
	return id == bench->view->tab || !views[id]->has_tab || views[id]->has_tab(bench);
}
