#include "exporters/table/table_format.h"

#include "core/present/arrange.h"
#include "core/present/caveat_words.h"

const TableFormat table_formats[] = {
    {.name = "text", .extensions = "txt", .write = write_text_table},
    {.name = "csv", .extensions = "csv", .write = write_csv_table, .is_data = true},
    {.name = "latex", .extensions = "tex", .write = write_latex_table, .for_papers = true},
    {.name = "markdown", .extensions = "md", .write = write_markdown_table, .for_papers = true},
    {.name = "json", .extensions = "json", .write = write_json_table, .is_data = true},
    {.name = "html", .extensions = "html htm", .write = write_html_table, .for_papers = true},
    {.name = "junit", .extensions = "xml", .write = write_junit_table, .is_data = true, .only_table = "gate"},
};
const size_t table_format_count = COUNT_OF(table_formats);

const TableFormat *table_format_named(const char *name)
{
	EACH (format, table_formats, table_format_count)
		if (text_among(name, format->name) || text_among(name, format->extensions))
			return format;
	return NULL;
}

static bool takes_table(const TableFormat *format, const TableSpec *spec)
{
	return !format->only_table || (spec && text_equal(spec->name, format->only_table));
}

bool table_format_suits(const TableFormat *format, const char *name, const TableSpec *spec, Error *error)
{
	if (format && takes_table(format, spec))
		return true;
	Buffer names = {0};
	EACH (other, table_formats, table_format_count)
		if (takes_table(other, spec))
			buffer_join(&names, ", ", other->name);
	if (format)
		error_set(error, "only the table %s can be written as %s; use --format with one of %s", format->only_table,
		          format->name, names.bytes);
	else
		error_set(error, "a table has no format '%s'; use --format with one of %s", name, names.bytes);
	buffer_free(&names);
	return false;
}

static const char *chosen_columns(const Analysis *analysis, const TableRequest *request)
{
	const char *columns =
	    request->columns ? request->columns : settings_given(analysis->settings, SETTING_COLUMNS, request->spec->name);
	return columns && *columns ? columns : NULL;
}

Table *table_arrange(Table *table, const Analysis *analysis, const TableRequest *request, Error *error)
{
	const TableFormat *format = request->format;
	if (format && !table_format_suits(format, format->name, request->spec, error))
		return NULL;
	if (request->filter) {
		size_t all = table->rows.count;
		if (!request->narrow(request->context, table, error))
			return NULL;
		table_add_note(table, "Only the %zu of %zu rows that match '%s' are shown; corrections are over all of them.",
		               table->rows.count, all, request->filter);
	}
	if (request->sort && !table_sort(table, request->sort, error))
		return NULL;
	const char *columns = chosen_columns(analysis, request);
	if (columns)
		return table_choose_columns(table, columns, error) ? table : NULL;
	bool shaped = format && (format->for_papers || (request->spec->text_as_paper && !format->is_data));
	return shaped && request->spec->paper ? request->spec->paper(table, analysis) : table;
}

Table *table_prepare(Arena *arena, Analysis *analysis, const TableRequest *request, Error *error)
{
	bool as_smite = analysis->settings->preset.has_script_files && request->spec == table_named("summary") &&
	                request->format->write == write_csv_table && !chosen_columns(analysis, request);
	Table *table = table_build(arena, as_smite ? &smite_spec : request->spec, analysis, error);
	if (table && request->spec->glance && request->format->write == write_text_table)
		request->spec->glance(table, analysis, request->filter || chosen_columns(analysis, request));
	return table ? table_arrange(table, analysis, request, error) : NULL;
}

NameList caveat_legend(const Table *table)
{
	return caveat_meanings(table->arena, table_caveats(table));
}

NameList left_out_lines(const Table *table)
{
	NameList lines = {0};
	VEC_EACH (trial, table->left_out)
		VEC_PUSH(table->arena, lines,
		         arena_printf(table->arena, "%s (%s). Put back: %s.", trial->id, trial->reason, trial->put_back));
	return lines;
}

const char *column_full_title(Arena *arena, const Column *column)
{
	return column->heading ? arena_printf(arena, "%s: %s", column->heading, column->title) : column->title;
}

bool column_is_printed(const Table *table, size_t column)
{
	const Column *spec = &table->columns.at[column];
	return spec->priority != DATA_ONLY && spec->type != COLUMN_SPARK && !column_is_empty(table, column);
}
