#include "tui/requests/navigate.h"

#include "tui/dialogs/prompt.h"
#include "tui/requests/decide.h"
#include "tui/state/pages.h"
#include "tui/state/rows.h"
#include "tui/views/views.h"
#include "workspace/row_filter.h"

static void set_view(Workbench *bench, ViewId id)
{
	if (id == VIEW_TREND)
		drop_lens(bench);
	bench->view = views[id];
	if (bench->view->page_count)
		bench->listing = bench->view;
	pages_settle(bench);
}

/* The Target view and a cell's trials keep to the target and config that were selected. */
static void follow_selection(Workbench *bench, ViewId id)
{
	const Row *row = bench->listing && (id == VIEW_TARGET || id == VIEW_CELL) ? selected_row(bench) : NULL;
	if (!row || !analysis_scope(bench_analysis(bench), row->target))
		return;
	buffer_set(&bench->target, row->target);
	buffer_set(&bench->config, row->config);
	place_seek(&bench->places[id], &(Row){.target = row->target, .config = row->config, .claim = row->claim});
	bench->places[id].cursor = 0;
}

void show_view(Workbench *bench, ViewId id)
{
	follow_selection(bench, id);
	bench->trail.count = 0;
	set_view(bench, id);
}

bool switch_view(Workbench *bench, Request request)
{
	if (request.id != REQUEST_VIEW) {
		long step = request.id == REQUEST_NEXT_VIEW ? 1 : TAB_COUNT - 1;
		request = (Request){.number = (bench->view->tab + step) % TAB_COUNT, .page = SIZE_MAX};
		while (!view_has_tab(bench, (ViewId)request.number))
			request.number = (request.number + step) % TAB_COUNT;
	}
	show_view(bench, (ViewId)request.number);
	if (request.page < bench->view->page_count)
		page_choose(current_place(bench), request.page);
	return true;
}

bool enter_view(Workbench *bench, Request request)
{
	ViewId id = (ViewId)request.number;
	follow_selection(bench, id);
	if (id != bench->view->id)
		VEC_PUSH(NULL, bench->trail, bench->view->id);
	set_view(bench, id);
	for (size_t page = 0; page < bench->view->page_count && request.text; page++)
		if (text_equal(bench->view->pages[page].table, request.text))
			page_choose(current_place(bench), page);
	return true;
}

bool show_target(Workbench *bench, Request request)
{
	enter_view(bench, (Request){.number = VIEW_TARGET});
	buffer_set(&bench->target, request.text);
	place_seek(current_place(bench), &(Row){.target = request.text, .config = buffer_text(&bench->config)});
	return true;
}

bool open_selected(Workbench *bench, Request request)
{
	const Row *row = selected_row(bench);
	if (!row || !analysis_scope(bench_analysis(bench), row->target))
		return true;
	request.number = row->trial ? VIEW_TRIAL : VIEW_TARGET;
	return enter_view(bench, request);
}

bool set_filter(Workbench *bench, Request request)
{
	TableRequest trial = {0};
	Error error;
	bool valid = request_filter(&trial, request.text, &error);
	request_release_filter(&trial);
	if (valid && !text_equal(request.text, buffer_text(&bench->filter))) {
		buffer_set(&bench->filter, request.text);
		EACH (place, bench->places, VIEW_COUNT)
			place->is_arranged = false;
	}
	return valid || request.id == REQUEST_TRY_FILTER || workbench_say(bench, INK_BAD, "%s", error.message);
}

bool ask_filter(Workbench *bench, Request request)
{
	(void)request;
	if (bench->listing->ignores_filter)
		return workbench_say(bench, INK_TEXT, "This view shows all of its rows. f finds another target.");
	return dialog_open(
	    bench, prompt_new((Prompt){
	               "Filter",
	               "Words, fields such as config:dict flag:slow execs<100, or a PCRE2 pattern. It changes no figure.",
	               buffer_text(&bench->filter),
	               {REQUEST_SET_FILTER},
	               REQUEST_TRY_FILTER}));
}

bool has_way_back(const Workbench *bench)
{
	return bench->trail.count || bench->view->id != bench->home;
}

bool leave_view(Workbench *bench)
{
	if (!has_way_back(bench))
		return false;
	set_view(bench, bench->trail.count ? bench->trail.at[--bench->trail.count] : bench->home);
	return true;
}

/* A filter that was there when Enter led here belongs to the place that Esc goes back to. */
bool go_back(Workbench *bench, Request request)
{
	if (worker_reading(bench->worker)) {
		worker_cancel_reading(bench->worker);
	} else if (bench->marked.count && (bench->view->tab == VIEW_TRIALS || bench->view->id == VIEW_LIVE) &&
	           bench->view == bench->listing) {
		marks_clear(bench);
	} else if (!bench->trail.count && *current_filter(bench)) {
		request.text = "";
		set_filter(bench, request);
	} else {
		leave_view(bench);
	}
	return true;
}

bool move_cursor(Workbench *bench, Request request)
{
	const Table *table = current_rows(bench);
	size_t index = current_place(bench)->cursor;
	if (table && request_moves(request, &index, table->rows.count, current_place(bench)->visible_rows - 1))
		select_row(bench, index);
	return true;
}

bool click_row(Workbench *bench, Request request)
{
	select_row(bench, (size_t)request.number);
	return true;
}

bool turn_page(Workbench *bench, Request request)
{
	if (bench->view->page_count > 1)
		page_choose(current_place(bench), page_beside(bench, request.id == REQUEST_LEFT));
	return true;
}

bool toggle_plot(Workbench *bench, Request request)
{
	(void)request;
	if (!current_page(bench)->figure)
		return workbench_say(bench, INK_TEXT, "This view has no plot to show or hide.");
	bench->plots_toggled = !bench->plots_toggled;
	return true;
}

bool toggle_gaps(Workbench *bench, Request request)
{
	(void)request;
	const Table *table = current_rows(bench);
	if (!table || !table_column(table, "gap"))
		return workbench_say(bench, INK_TEXT, "The Overview and Trials can show distances: press 1 or 3.");
	bench->shows_gaps = !bench->shows_gaps;
	rows_forget(bench);
	return true;
}

/* Names rise and numbers fall, but for p. */
static bool falls_at_first(const Column *column)
{
	return column_is_numeric(column) && column->type != COLUMN_P;
}

static bool set_order(Place *place, const Column *column, bool falling)
{
	buffer_cut(&place->sort, 0);
	if (column)
		buffer_printf(&place->sort, "%s%s", falling ? "-" : "", column->key);
	place->is_arranged = false;
	return true;
}

static const Column *sorted_column(const Table *table, const Place *place, bool *falling)
{
	*falling = *buffer_text(&place->sort) == '-';
	return table_column(table, buffer_text(&place->sort) + *falling);
}

/* After the last column comes the table's own order again. */
bool sort_by_next(Workbench *bench, Request request)
{
	(void)request;
	const Table *table = current_rows(bench);
	bool falling;
	if (!table)
		return true;
	const Column *column = sorted_column(table, current_place(bench), &falling),
	             *end = table->columns.at + table->columns.count;
	column = column                              ? column + 1
	         : table_column(table, "change_pct") ? table_column(table, "change_pct")
	                                             : table->columns.at;
	while (column < end &&
	       (column->priority == DATA_ONLY || column->priority == OPTIONAL || column->type == COLUMN_SPARK))
		column++;
	return set_order(current_place(bench), column < end ? column : NULL, column < end && falls_at_first(column));
}

/* Asked again it reverses the order, and a third time it gives the table's own. */
bool sort_by(Workbench *bench, Request request)
{
	const Table *table = current_rows(bench);
	const Column *column = table && request.text ? table_column(table, request.text) : NULL;
	bool falling;
	if (!column)
		return true;
	if (column != sorted_column(table, current_place(bench), &falling))
		return set_order(current_place(bench), column, falls_at_first(column));
	return set_order(current_place(bench), falling == falls_at_first(column) ? column : NULL, !falling);
}

bool reverse_order(Workbench *bench, Request request)
{
	const Table *table = current_rows(bench);
	bool falling;
	if (table && !sorted_column(table, current_place(bench), &falling)) {
		sort_by_next(bench, request);
		table = current_rows(bench);
	}
	const Column *column = table ? sorted_column(table, current_place(bench), &falling) : NULL;
	return !column || set_order(current_place(bench), column, !falling);
}
