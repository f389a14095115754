#include "tui/state/rows.h"

#include "core/present/arrange.h"
#include "workspace/row_filter.h"

Place *current_place(Workbench *bench)
{
	return &bench->places[bench->listing->id];
}

const Page *current_page(Workbench *bench)
{
	return &bench->listing->pages[current_place(bench)->page];
}

const TableSpec *current_spec(Workbench *bench)
{
	return current_page(bench)->table ? table_named(current_page(bench)->table) : &overview_spec;
}

const char *current_filter(const Workbench *bench)
{
	return bench->listing->ignores_filter ? "" : buffer_text(&bench->filter);
}

Result current_result(Workbench *bench)
{
	const Listing *listing = current_page(bench)->listing;
	if (listing && listing->is_scoped)
		return shelf_get(
		    &bench->shelf,
		    (Order){.listing = listing, .target = buffer_text(&bench->target), .bug = buffer_text(&bench->file)});
	return shelf_get(&bench->shelf, listing ? (Order){.listing = listing} : (Order){.table = current_spec(bench)});
}

/* What a row is about, the widest first, so that the row with the longest common start is the nearest. */
static void write_row_key(Buffer *key, const Row *row)
{
	const char *const parts[] = {row->target, row->config, row->trial ? row->trial->id : NULL, row->bug,
	                             row->claim ? row->claim->baseline : NULL};
	buffer_cut(key, 0);
	EACH (part, parts, COUNT_OF(parts)) {
		buffer_add(key, *part ? *part : "");
		buffer_add_char(key, '\n');
	}
}

void place_seek(Place *place, const Row *row)
{
	write_row_key(&place->row_key, row);
	place->product_id = 0;
}

static size_t first_answer(const Table *table)
{
	VEC_EACH (row, table->rows) {
		const Entry *verdict = row_entry(table, row, "verdict");
		if (verdict && *verdict->text && !row->is_total)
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

/* The user's order holds within each section. */
static void order_by_rank(Table *table, bool is_sorted)
{
	if (!table->rows.count || !table->rows.at->section)
		return;
	RowKey *keys = NEW(RowKey, table->rows.count);
	for (size_t i = 0; i < table->rows.count; i++)
		keys[i] = (RowKey){is_sorted ? floor(table->rows.at[i].rank) : table->rows.at[i].rank, "", i, 1};
	table_sort_by_keys(table, keys);
	free(keys);
}

/* The curves, or the distances in their place, are shown at every size. */
static void choose_columns(const Workbench *bench, Table *table)
{
	const View *view = bench->listing;
	const char *spark = bench->shows_gaps && table_column(table, "gap") ? "gap" : "spark";
	VEC_EACH (column, table->columns) {
		if (column->type == COLUMN_SPARK)
			column->priority = text_equal(column->key, spark) ? ESSENTIAL : DATA_ONLY;
		if (view->lesser_columns && text_among(column->key, view->lesser_columns))
			column->priority = IMPORTANT;
		if (view->hidden_columns && text_among(column->key, view->hidden_columns))
			column->priority = DATA_ONLY;
	}
}

static const Table *rows_of_view(const Workbench *bench, const Table *whole, Arena *arena)
{
	const View *view = bench->listing;
	Table *table = table_borrow(arena, whole);
	size_t kept = 0;
	VEC_EACH (row, whole->rows)
		if (!view->shows || view->shows(bench, row))
			table->rows.at[kept++] = *row;
	table->rows.count = kept;
	choose_columns(bench, table);
	return table;
}

static void arrange_rows(const Workbench *bench, Place *place)
{
	Table *table = place->rows;
	table->rows.count = 0;
	VEC_EACH (row, place->all_rows->rows)
		table->rows.at[table->rows.count++] = *row;
	TableRequest request = {0};
	place->filter_problem = (Error){""};
	if (request_filter(&request, current_filter(bench), NULL) && request.filter &&
	    !request.narrow(request.context, table, &place->filter_problem))
		table->rows.count = 0;
	request_release_filter(&request);
	order_by_rank(table, place->sort.length && table_sort(table, place->sort.bytes, NULL));
}

const Table *current_rows(Workbench *bench)
{
	Place *place = current_place(bench);
	Result result = current_result(bench);
	if (!result_table(result))
		return NULL;
	if (place->product_id != result.product->id) {
		arena_free(&place->arena);
		place->all_rows = rows_of_view(bench, result.product->table, &place->arena);
		place->rows = table_borrow(&place->arena, place->all_rows);
		place->product_id = result.product->id;
		place->columns_room = 0;
		place->is_arranged = false;
	}
	if (!place->is_arranged) {
		arrange_rows(bench, place);
		place->is_arranged = true;
		find_selected_row(place);
	}
	return place->rows;
}

void rows_forget(Workbench *bench)
{
	EACH (place, bench->places, VIEW_COUNT)
		place->product_id = 0;
}

const Row *selected_row(Workbench *bench)
{
	const Table *table = current_rows(bench);
	return table && table->rows.count ? &table->rows.at[current_place(bench)->cursor] : NULL;
}

void select_row(Workbench *bench, size_t index)
{
	const Table *table = current_rows(bench);
	if (!table || index >= table->rows.count)
		return;
	current_place(bench)->cursor = index;
	write_row_key(&current_place(bench)->row_key, &table->rows.at[index]);
}

void place_free(Place *place)
{
	buffer_free(&place->sort);
	buffer_free(&place->row_key);
	arena_free(&place->arena);
}

const Member *member_of_row(const Workbench *bench, const Row *row)
{
	const Cell *cell =
	    row && row->trial ? scope_cell(analysis_scope(bench_analysis(bench), row->target), row->config) : NULL;
	if (!cell)
		return NULL;
	EACH (member, cell->members, cell->count)
		if (text_equal(member->trial->id, row->trial->id))
			return member;
	return NULL;
}
