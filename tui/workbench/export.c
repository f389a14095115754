#include "tui/workbench/export.h"

#include "tui/cli/row_filter.h"
#include "tui/workbench/views/views.h"

const TableSpec *exported_spec(Workbench *bench)
{
	return table_named(current_spec(bench)->name);
}

TableRequest screen_request(Workbench *bench, const TableSpec *spec, const TableFormat *format)
{
	const Buffer *sort = &current_place(bench)->sort;
	TableRequest request = {spec, format, spec == exported_spec(bench) && sort->length ? sort->bytes : NULL};
	request_filter(&request, current_filter(bench), NULL);
	return request;
}

bool render_table(Workbench *bench, const TableSpec *spec, const TableFormat *format, Buffer *out, Error *error)
{
	Arena arena = {0};
	TableRequest request = screen_request(bench, spec, format);
	const Table *table = table_prepare(&arena, bench->analysis, &request, error);
	if (table)
		format->write(out, table,
		              (TableStyle){bench->options->glyphs, bench->options->value[OPTION_STANDALONE] != NULL});
	request_release_filter(&request);
	arena_free(&arena);
	return table != NULL;
}
