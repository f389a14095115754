#include "tui/workbench/views/views.h"

#include "core/present/arrange.h"
#include "tui/cli/row_filter.h"

const View views[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = {"Overview", draw_overview, {{NULL}}, 1, "mcb/e\n[sog"},
    [VIEW_TARGET] = {"Target", draw_target, {{NULL, "curve"}}, 1, "lma[ie\ncb"},
    [VIEW_TRIALS] = {"Trials", draw_trials, {{"trials", "throughput"}}, 1, "\nnxuv/Xse"},
    [VIEW_GROUPS] = {"Groups", draw_table_view, {{"groups"}}, 1, "gmcb/es"},
    [VIEW_BUGS] = {"Bugs", draw_table_view, {{"bugs", "survival"}}, 1, "vcb[/es"},
    [VIEW_RANKING] = {"Ranking",
                      draw_table_view,
                      {{"ranking", "ranking"}, {"pairs"}, {"coverage"}, {"union", "union"}, {"overall", "overall"}},
                      5,
                      "lmvc/es"},
    [VIEW_CHECKS] = {"Checks", draw_checks, {{"checks"}, {"sources"}, {"left-out"}}, 3, "lwL/er"},
    [VIEW_MORE] =
        {"More",
         draw_table_view,
         {{"paired"}, {"ratio"}, {"power"}, {"phases"}, {"measurements"}, {"horizons"}, {"gate"}, {"sequential"}},
         8,
         "lmob/es"},
    [VIEW_TRIAL] = {"Trial", draw_trial, {{"trials"}}, 1, "\033jnxu"},
};

ViewId current_tab(const Workbench *bench)
{
	return bench->view == VIEW_TRIAL ? VIEW_TRIALS : bench->view;
}

const char *current_filter(const Workbench *bench)
{
	return bench->view == VIEW_TARGET ? "" : buffer_text(&bench->filter);
}

Place *current_place(Workbench *bench)
{
	return &bench->places[current_tab(bench)];
}

const Page *current_page(Workbench *bench)
{
	return &views[bench->view].pages[current_place(bench)->page];
}

const TableSpec *current_spec(Workbench *bench)
{
	return current_page(bench)->table ? table_named(current_page(bench)->table) : &overview_spec;
}

/* What a row is about, the widest first, so that the row with the longest common start is the nearest. */
static void write_row_key(Buffer *key, const Row *row)
{
	buffer_cut(key, 0);
	buffer_printf(key, "%s\n%s\n%s\n%s\n", row->target ? row->target : "", row->config ? row->config : "",
	              row->trial ? row->trial->id : "", row->bug ? row->bug : "");
}

static size_t first_answer(const Table *table)
{
	VEC_EACH (row, table->rows) {
		const Entry *verdict = row_entry(table, row, "verdict");
		if (verdict && *verdict->text)
			return (size_t)(row - table->rows.at);
	}
	return 0;
}

static void find_selected_row(Place *place)
{
	/* The answer comes first: until the user chooses a row, the first with a verdict is selected. */
	if (!place->row_key.length) {
		place->cursor = first_answer(place->rows);
		return;
	}
	Buffer key = {0};
	const char *wanted = buffer_text(&place->row_key);
	size_t best = MIN(place->cursor, place->rows->rows.count - 1), most = 0;
	for (size_t i = 0; i < place->rows->rows.count; i++) {
		write_row_key(&key, &place->rows->rows.at[i]);
		size_t shared = 0;
		for (size_t at = 0; wanted[at] && wanted[at] == key.bytes[at]; at++)
			shared += wanted[at] == '\n';
		if (shared > most || (shared == most && i == place->cursor)) {
			most = shared;
			best = i;
		}
	}
	place->cursor = place->rows->rows.count ? best : 0;
	buffer_free(&key);
}

/* Slow trials first, as they are what one looks for. */
static void order_by_section(Table *table)
{
	static const char *const sections[] = {"slow", "fast", "typical", "rate unknown"};
	Row *ordered = ARENA_NEW(table->arena, Row, table->rows.count), *next = ordered;
	EACH (section, sections, COUNT_OF(sections))
		VEC_EACH (row, table->rows)
			if (text_equal(row->section, *section))
				*next++ = *row;
	if (next == ordered + table->rows.count)
		table->rows.at = ordered;
}

static const Table *arrange_rows(Workbench *bench, const Table *whole, const Place *place)
{
	Table *table = table_borrow(&bench->derived, whole);
	TableRequest request = {0};
	request_filter(&request, current_filter(bench), NULL);
	size_t kept = 0;
	Arena scratch = {0};
	VEC_EACH (row, whole->rows)
		if ((row->metric == METRIC_COUNT || row->metric == bench->analysis->metrics.at[0]) &&
		    (bench->view != VIEW_TARGET || text_equal(row->target, buffer_text(&bench->target))) &&
		    (!request.filter || request.keeps(request.context, row_search_text(&scratch, whole, row))))
			table->rows.at[kept++] = *row;
	arena_free(&scratch);
	request_release_filter(&request);
	table->rows.count = kept;
	if (place->sort.length)
		table_sort(table, place->sort.bytes, NULL);
	order_by_section(table);
	VEC_EACH (column, table->columns)
		if (text_among(column->key, bench->view == VIEW_TARGET ? "metric target spark" : "metric"))
			column->priority = DATA_ONLY;
	return table;
}

Result current_rows(Workbench *bench)
{
	Place *place = current_place(bench);
	if (place->rows)
		return (Result){place->rows};
	if (!analysis_scope(bench->analysis, buffer_text(&bench->target)))
		buffer_set(&bench->target, bench->analysis->scopes.at[0].target);
	Result result = result_of(bench, current_spec(bench), true);
	if (!result.table)
		return result;
	place->rows = arrange_rows(bench, result.table, place);
	find_selected_row(place);
	return (Result){place->rows};
}

const Row *selected_row(Workbench *bench)
{
	const Table *table = current_rows(bench).table;
	return table && table->rows.count ? &table->rows.at[current_place(bench)->cursor] : NULL;
}

void select_row(Workbench *bench, long index)
{
	if (!selected_row(bench))
		return;
	Place *place = current_place(bench);
	place->cursor = (size_t)CLAMP(index, 0, (long)place->rows->rows.count - 1);
	write_row_key(&place->row_key, selected_row(bench));
}

const Member *selected_member(Workbench *bench)
{
	const Row *row = selected_row(bench);
	const Cell *cell = row && row->trial ? scope_cell(analysis_scope(bench->analysis, row->target), row->config) : NULL;
	EACH (member, cell ? cell->members : NULL, cell->count)
		if (member->trial == row->trial)
			return member;
	return NULL;
}

void open_view(Workbench *bench, ViewId view)
{
	const Row *row = current_place(bench)->rows ? selected_row(bench) : NULL;
	bool follows = row && row->target && (view == VIEW_TARGET || (view == VIEW_OVERVIEW && bench->view == VIEW_TARGET));
	if (view != bench->view && view != VIEW_TRIAL && bench->view != VIEW_TRIAL)
		bench->came_from = bench->view;
	bench->view = view;
	if (!follows)
		return;
	buffer_set(&bench->target, row->target);
	write_row_key(&current_place(bench)->row_key, row);
	current_place(bench)->rows = NULL;
}

void turn_page(Workbench *bench, int step)
{
	Place *place = current_place(bench);
	size_t pages = views[bench->view].page_count;
	if (bench->view == VIEW_TARGET) {
		const Row *row = selected_row(bench);
		const Scope *scopes = bench->analysis->scopes.at,
		            *scope = analysis_scope(bench->analysis, buffer_text(&bench->target));
		size_t count = bench->analysis->scopes.count;
		buffer_set(&bench->target, scopes[((size_t)(scope - scopes + step) + count) % count].target);
		write_row_key(&place->row_key, &(Row){.target = bench->target.bytes, .config = row ? row->config : NULL});
	} else if (pages > 1) {
		place->page = (place->page + pages + (size_t)step) % pages;
		place->cursor = place->top = 0;
		buffer_cut(&place->sort, 0);
		buffer_cut(&place->row_key, 0);
	}
	place->rows = NULL;
}
