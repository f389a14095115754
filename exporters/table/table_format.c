#include "exporters/table/table_format.h"

#include "core/present/arrange.h"

const TableFormat table_formats[] = {
    {"text", "txt", write_text_table},         {"csv", "csv", write_csv_table},
    {"latex", "tex", write_latex_table, true}, {"markdown", "md", write_markdown_table, true},
    {"json", "json", write_json_table},
};
const size_t table_format_count = COUNT_OF(table_formats);

const TableFormat *table_format_named(const char *name)
{
	EACH (format, table_formats, table_format_count)
		if (text_among(name, format->name) || text_among(name, format->extensions))
			return format;
	return NULL;
}

static const char *chosen_columns(const Analysis *analysis, const TableRequest *request)
{
	const char *columns =
	    request->columns ? request->columns : settings_given(analysis->settings, SETTING_COLUMNS, request->spec->name);
	return columns && *columns ? columns : NULL;
}

Table *table_arrange(Table *table, const Analysis *analysis, const TableRequest *request, Error *error)
{
	if (request->filter) {
		size_t all = table->rows.count;
		request->narrow(request->context, table);
		table_add_note(table, "Only the %zu of %zu rows that match '%s' are shown; corrections are over all of them.",
		               table->rows.count, all, request->filter);
	}
	if (request->sort && !table_sort(table, request->sort, error))
		return NULL;
	const char *columns = chosen_columns(analysis, request);
	if (columns)
		return table_choose_columns(table, columns, error) ? table : NULL;
	return request->format && request->format->for_papers && request->spec->paper
	           ? request->spec->paper(table, analysis)
	           : table;
}

Table *table_prepare(Arena *arena, Analysis *analysis, const TableRequest *request, Error *error)
{
	bool as_smite = analysis->settings->preset == PRESET_SMITE && request->spec == table_named("summary") &&
	                request->format->write == write_csv_table && !chosen_columns(analysis, request);
	Table *table = table_build(arena, as_smite ? &smite_spec : request->spec, analysis, error);
	return table ? table_arrange(table, analysis, request, error) : NULL;
}

NameList caveat_legend(const Table *table)
{
	NameList lines = {0};
	unsigned caveats = table_caveats(table);
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		if (caveats & BIT(caveat))
			VEC_PUSH(table->arena, lines,
			         arena_printf(table->arena, "%s: %s.", caveat_specs[caveat].name, caveat_specs[caveat].meaning));
	return lines;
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
