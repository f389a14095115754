#include "tui/dispatch.h"

#include "tui/dialogs/dialogs.h"
#include "tui/requests/adjust.h"
#include "tui/requests/appearance.h"
#include "tui/requests/choose.h"
#include "tui/requests/decide.h"
#include "tui/requests/export.h"
#include "tui/requests/navigate.h"
#include "tui/requests/reading.h"
#include "tui/requests/search.h"
#include "tui/requests/sides.h"
#include "tui/requests/triage.h"
#include "tui/state/rows.h"

enum { WHEEL_ROWS = 3 };

static bool leave(Workbench *bench, Request request)
{
	if (bench->companion)
		bench->companion->is_to_stop = request.number;
	return bench->leaving = true;
}

static bool quit(Workbench *bench, Request request)
{
	if (companion_state(bench->companion) == COMPANION_AT_WORK)
		return dialog_open(bench, farewell_dialog_new());
	request.number = false;
	return leave(bench, request);
}

static bool close_view(Workbench *bench, Request request)
{
	return leave_view(bench) || quit(bench, request);
}

static bool show_groups(Workbench *bench, Request request)
{
	if (bench->view->id == VIEW_GROUPS)
		return next_grouping(bench, request);
	show_view(bench, VIEW_GROUPS);
	return true;
}

static bool point_to_curves(Workbench *bench, Request request)
{
	(void)request;
	return workbench_say(bench, INK_TEXT,
	                     bench->view->id == VIEW_TARGET
	                         ? "There are no curves to point at, or not yet."
	                         : "The cursor and the zoom are for one target's curves: press 2.");
}

static Performer *const performers[REQUEST_COUNT] = {
    [REQUEST_HELP] = open_help,
    [REQUEST_FIND_ACTION] = find_action,
    [REQUEST_CLOSE] = close_view,
    [REQUEST_QUIT] = quit,
    [REQUEST_LEAVE] = leave,
    [REQUEST_NEXT_VIEW] = switch_view,
    [REQUEST_PREVIOUS_VIEW] = switch_view,
    [REQUEST_VIEW] = switch_view,
    [REQUEST_TREND] = show_trend,
    [REQUEST_COMPARE_SIDES] = compare_sides,
    [REQUEST_DOWN] = move_cursor,
    [REQUEST_UP] = move_cursor,
    [REQUEST_PAGE_DOWN] = move_cursor,
    [REQUEST_PAGE_UP] = move_cursor,
    [REQUEST_HALF_DOWN] = move_cursor,
    [REQUEST_HALF_UP] = move_cursor,
    [REQUEST_FIRST] = move_cursor,
    [REQUEST_LAST] = move_cursor,
    [REQUEST_SCROLL] = move_cursor,
    [REQUEST_RIGHT] = turn_page,
    [REQUEST_LEFT] = turn_page,
    [REQUEST_OPEN] = open_selected,
    [REQUEST_BACK] = go_back,
    [REQUEST_FIND_TARGET] = find_target,
    [REQUEST_SEARCH] = ask_search,
    [REQUEST_SEEK] = seek_row,
    [REQUEST_FILTER] = ask_filter,
    [REQUEST_SORT] = sort_by_next,
    [REQUEST_PICK_SORT] = pick_sort,
    [REQUEST_REVERSE] = reverse_order,
    [REQUEST_TOGGLE_PLOT] = toggle_plot,
    [REQUEST_TOGGLE_GAPS] = toggle_gaps,
    [REQUEST_NEXT_METRIC] = next_metric,
    [REQUEST_PICK_METRIC] = pick_metric,
    [REQUEST_NEXT_BASELINE] = next_baseline,
    [REQUEST_PICK_BASELINE] = edit_setting,
    [REQUEST_PICK_CONFIGS] = edit_setting,
    [REQUEST_PICK_TARGETS] = edit_setting,
    [REQUEST_PICK_MEASUREMENT] = edit_setting,
    [REQUEST_LAYOUT] = edit_setting,
    [REQUEST_EDIT_SETTING] = edit_setting,
    [REQUEST_NEXT_CORRECTION] = step_setting,
    [REQUEST_NEXT_AXIS] = step_setting,
    [REQUEST_NEXT_BAND] = step_setting,
    [REQUEST_STEP_SETTING] = step_setting,
    [REQUEST_EARLIER] = move_horizon,
    [REQUEST_LATER] = move_horizon,
    [REQUEST_SETTINGS] = open_settings,
    [REQUEST_GROUPS] = show_groups,
    [REQUEST_CURSOR_LEFT] = point_to_curves,
    [REQUEST_CURSOR_RIGHT] = point_to_curves,
    [REQUEST_ZOOM_IN] = point_to_curves,
    [REQUEST_ZOOM_OUT] = point_to_curves,
    [REQUEST_NEXT_FLAGGED] = select_flagged,
    [REQUEST_PREVIOUS_FLAGGED] = select_flagged,
    [REQUEST_MARK] = mark_trial,
    [REQUEST_MARK_ROW] = mark_trial,
    [REQUEST_EXCLUDE] = toggle_exclusion,
    [REQUEST_EXCLUDE_SECTION] = toggle_exclusion,
    [REQUEST_UNDO] = undo,
    [REQUEST_REDO] = redo,
    [REQUEST_NOTE] = ask_note,
    [REQUEST_EXPORT] = export_screen,
    [REQUEST_COPY] = copy_table,
    [REQUEST_SWAP_LEVELS] = swap_levels,
    [REQUEST_READINGS] = open_readings,
    [REQUEST_RELOAD] = reload,
    [REQUEST_NEXT_THEME] = next_theme,
    [REQUEST_NEXT_GLYPHS] = next_glyphs,
    [REQUEST_REPAINT] = repaint,
    [REQUEST_ENTER_VIEW] = enter_view,
    [REQUEST_SHOW_TARGET] = show_target,
    [REQUEST_SELECT] = click_row,
    [REQUEST_SORT_BY] = sort_by,
    [REQUEST_TRY_FILTER] = set_filter,
    [REQUEST_SET_FILTER] = set_filter,
    [REQUEST_SET] = set_setting,
    [REQUEST_LEAD_METRIC] = lead_metric,
    [REQUEST_CHOOSE_READING] = choose_reading,
    [REQUEST_PICK_ROLE] = pick_role,
    [REQUEST_CHANGE_ROLE] = change_role,
    [REQUEST_RESUME] = resume,
    [REQUEST_ADD_NOTE] = add_note,
    [REQUEST_EXCLUDE_FOR] = exclude_chosen,
    [REQUEST_PICK_EXPORT] = pick_export,
    [REQUEST_OFFER_EXPORT] = offer_export,
    [REQUEST_RENAME] = rename_all,
    [REQUEST_WRITE_EXPORT] = write_export,
    [REQUEST_USE_THEME] = use_theme,
};

static bool perform(Workbench *bench, Request request)
{
	if (request.id == REQUEST_SELECT && (size_t)request.number == current_place(bench)->cursor)
		request = (Request){REQUEST_OPEN};
	if (request.id && bench->view->handle)
		request = bench->view->handle(bench, request);
	return !performers[request.id] || performers[request.id](bench, request);
}

static double share_of(Rect area, int x)
{
	return CLAMP((double)(x - area.x) / MAX(area.width - 1, 1), 0, 1);
}

/* On the curves a press sets the cursor, a release elsewhere zooms to what lies between, and the wheel zooms. */
static Request request_for_gesture(Workbench *bench, Input input)
{
	const Spot *spot = scene_spot_at(&bench->scene, input.x, input.y);
	bool on_curves = spot && spot->click.id == REQUEST_POINT;
	Rect dragged = bench->dragged_area;
	bench->dragged_area = (Rect){0};
	switch (input.gesture) {
	case GESTURE_PRESS:
		if (!on_curves)
			return spot ? spot->click : (Request){REQUEST_NONE};
		bench->dragged_area = spot->area;
		bench->dragged_from_x = input.x;
		return (Request){REQUEST_POINT, .from = share_of(spot->area, input.x)};
	case GESTURE_RELEASE:
		if (!dragged.width || abs(input.x - bench->dragged_from_x) < 2)
			return (Request){REQUEST_NONE};
		return (Request){REQUEST_ZOOM_TO, .from = share_of(dragged, bench->dragged_from_x),
		                 .to = share_of(dragged, input.x)};
	case GESTURE_WHEEL_UP:
		return on_curves ? (Request){REQUEST_ZOOM_IN, true, .from = share_of(spot->area, input.x)}
		                 : (Request){REQUEST_SCROLL, -WHEEL_ROWS};
	case GESTURE_WHEEL_DOWN:
		return on_curves ? (Request){REQUEST_ZOOM_OUT} : (Request){REQUEST_SCROLL, WHEEL_ROWS};
	case GESTURE_RIGHT_CLICK:
		return bench->dialog ? (Request){REQUEST_KEY, KEY_CODE_ESCAPE} : (Request){REQUEST_BACK};
	default:
		return (Request){REQUEST_NONE};
	}
}

void dispatch_input(Workbench *bench, Input input)
{
	bool passes_dialogs = input.key == CONTROL('l') ||
	                      (input.key == FUNCTION_KEY(10) && companion_state(bench->companion) != COMPANION_AT_WORK);
	Dialog *dialog = passes_dialogs ? NULL : bench->dialog;
	Request request = !input.key ? request_for_gesture(bench, input)
	                  : dialog   ? (Request){REQUEST_KEY, input.key}
	                             : request_for_key(input.key);
	if (!request.id)
		return;
	buffer_cut(&bench->message, 0);
	if (!dialog) {
		perform(bench, request);
		return;
	}
	Reply reply = dialog->handle(dialog, bench, request);
	if (perform(bench, reply.request) && reply.closes)
		dialog_close(bench, dialog);
}

void dispatch_request(Workbench *bench, Request request)
{
	perform(bench, request);
}
