/* A bug that was never found and a target that was never run must not look alike. */
#include "core/base/map.h"
#include "core/tables/report_tables.h"

static const char *cell_key(Arena *arena, const Row *row, const char *config)
{
	return arena_printf(arena, "%s\n%s\n%s", row->target, row->bug ? row->bug : "", config);
}

/* The config whose first column that is, or NULL. With one column each, configs are titles. */
static const char *config_opened_by(const Table *matrix, const Column *column, const Analysis *analysis)
{
	const char *name = column->heading ? column->heading : column->title;
	bool is_first = !column->heading || column == matrix->columns.at || !text_equal(column[-1].heading, name);
	return is_first && column_is_numeric(column) && names_find(analysis->configs, name) >= 0 ? name : NULL;
}

void name_missing_times(Table *matrix, const Table *data, const Analysis *analysis)
{
	Arena *arena = matrix->arena;
	Map sources = {0};
	VEC_EACH (row, data->rows)
		map_put(&sources, cell_key(arena, row, row->config), row);
	bool any = false;
	VEC_EACH (column, matrix->columns) {
		const char *config = config_opened_by(matrix, column, analysis);
		if (!config)
			continue;
		VEC_EACH (row, matrix->rows) {
			if (row->is_total)
				continue;
			const Row *source = map_get(&sources, cell_key(arena, row, config));
			Entry *entry = &row->entries[column - matrix->columns.at];
			if (!scope_cell(analysis_scope(analysis, row->target), config))
				*entry = (Entry){"", NAN, "not run", .tone = TONE_QUIET};
			else if (source && column->type == COLUMN_SECONDS && row_entry(data, source, "found")->number == 0 &&
			         row_entry(data, source, "n")->number > 0)
				*entry = (Entry){"", NAN, "never", entry->mark, .tone = entry->tone};
			else
				continue;
			any = true;
		}
	}
	map_free(&sources);
	if (any)
		table_add_note(
		    matrix,
		    "A cell says never where no trial found the bug, and not run where the config has no trial on the target.");
}
