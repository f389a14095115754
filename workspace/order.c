#include "workspace/order.h"

#include "core/present/method.h"
#include "workspace/row_filter.h"

Order order_copy(Arena *arena, Order order)
{
	const char **texts[] = {&order.sort, &order.filter, &order.columns, &order.target, &order.bug, &order.trial};
	EACH (text, texts, COUNT_OF(texts))
		**text = arena_string(arena, **text);
	return order;
}

const char *order_name(Order order)
{
	return order.table ? order.table->name : order.figure->name;
}

const char *order_key(Arena *arena, Order order)
{
	const char *const texts[] = {order.listing ? order.listing->title
	                             : order.table ? order.table->title
	                                           : order.figure->title,
	                             order.table_format ? order.table_format->name : NULL,
	                             order.sort,
	                             order.filter,
	                             order.columns,
	                             order.target,
	                             order.bug,
	                             order.trial};
	Buffer key = {0};
	EACH (text, texts, COUNT_OF(texts))
		buffer_printf(&key, "%s\n", *text ? *text : "");
	buffer_printf(&key, "%a %a %a", order.stretch.low, order.stretch.high, order.cursor);
	return buffer_finish(&key, arena);
}

Figure *order_figure(Arena *arena, Order order, Analysis *analysis, Error *error)
{
	Subject subject = {order.target, order.bug, NULL, METRIC_COUNT, order.stretch, order.cursor};
	if (order.trial)
		VEC_EACH (member, analysis->members)
			subject.trial = text_equal(member->trial->id, order.trial) ? member->trial : subject.trial;
	return figure_build(arena, order.figure, analysis, subject, error);
}

Table *order_arrange(Table *table, Order order, const Analysis *analysis, Error *error)
{
	TableRequest request = {order.table, order.table_format, order.sort, order.columns};
	table = request_filter(&request, order.filter, error) ? table_arrange(table, analysis, &request, error) : NULL;
	request_release_filter(&request);
	return table;
}

/* CSV has no notes, and its column of caveats may be missing or left out. */
static void add_warning_column(Table *table, const char *warning)
{
	size_t count = table->columns.count;
	table_add_columns(table, &(Column){"warning", "warning", COLUMN_TEXT}, 1);
	VEC_EACH (row, table->rows) {
		Entry *entries = ARENA_NEW(table->arena, Entry, count + 1);
		memcpy(entries, row->entries, count * sizeof *entries);
		entries[count] = (Entry){warning, NAN, warning};
		row->entries = entries;
	}
}

static Table *order_table(Arena *arena, Order order, Analysis *analysis, Error *error)
{
	TableRequest request = {order.table, order.table_format, order.sort, order.columns};
	Table *table =
	    request_filter(&request, order.filter, error) ? table_prepare(arena, analysis, &request, error) : NULL;
	request_release_filter(&request);
	if (table && analysis->pools_versions && !order.table->is_of_history &&
	    order.table_format == table_format_named("csv"))
		add_warning_column(table, POOLED_VERSIONS_WARNING);
	return table;
}

bool order_write(Buffer *out, Order order, Analysis *analysis, Error *error)
{
	enum { TEXT_COLUMNS = 80 };
	Arena arena = {0};
	const Table *table = order.table ? order_table(&arena, order, analysis, error) : NULL;
	const Figure *figure = order.table ? NULL : order_figure(&arena, order, analysis, error);
	if (table)
		order.table_format->write(out, table, (TableStyle){order.glyphs, order.standalone});
	bool done =
	    table || (figure && order.figure_format->write(
	                            out, figure, (FigureStyle){order.glyphs, TEXT_COLUMNS, order.standalone}, error));
	arena_free(&arena);
	return done;
}
