#include "importers/grid/grid.h"

enum { MOST_GRID_BYTES = 1 << 30 };

static size_t size_of(const Grid *grid)
{
	return grid->text.length + grid->cells.count * sizeof *grid->cells.at;
}

void grid_add_row(Grid *grid, Parse *parse, Cells cells, size_t line)
{
	while (cells.count && !cells.at[cells.count - 1].length)
		cells.count--;
	if (!cells.count)
		return;
	if (size_of(grid) > MOST_GRID_BYTES) {
		error_set(&parse->refusal, "the table is over the limit of 1 GiB");
		return;
	}
	VEC_PUSH(NULL, grid->rows, (GridRow){(uint32_t)grid->cells.count, (uint32_t)MIN(line, UINT32_MAX)});
	size_t length = cells.count;
	EACH (cell, cells.at, cells.count)
		length += cell->length;
	char *at = buffer_extend(&grid->text, length);
	EACH (cell, cells.at, cells.count) {
		VEC_PUSH(NULL, grid->cells, (uint32_t)(at - grid->text.bytes));
		at = cell->length ? mempcpy(at, cell->at, cell->length) : at;
		*at++ = '\0';
	}
}

bool grid_append(Grid *grid, const Grid *more, size_t lines_before)
{
	if (size_of(grid) + size_of(more) > MOST_GRID_BYTES)
		return false;
	VEC_EACH (row, more->rows)
		VEC_PUSH(NULL, grid->rows,
		         (GridRow){(uint32_t)grid->cells.count + row->first_cell,
		                   (uint32_t)MIN(lines_before + row->line, UINT32_MAX)});
	VEC_EACH (start, more->cells)
		VEC_PUSH(NULL, grid->cells, (uint32_t)grid->text.length + *start);
	buffer_append(&grid->text, more->text.bytes, more->text.length);
	return true;
}

void grid_free(Grid *grid)
{
	buffer_free(&grid->text);
	free(grid->cells.at);
	free(grid->rows.at);
	*grid = (Grid){0};
}

NameList grid_names(Arena *arena, const Grid *grid, size_t row)
{
	NameList names = {0};
	for (size_t column = 0; column < grid_width(grid, row); column++)
		VEC_PUSH(arena, names, grid_cell(grid, row, (int)column).at);
	return names;
}

Buffer *records_field(Records *records, Span name)
{
	size_t count = records->names.count, column = count;
	for (size_t tried = 0; tried < count && column == count; tried++)
		if (span_is(name, records->names.at[(records->hint + tried) % count]))
			column = (records->hint + tried) % count;
	if (column == MOST_FIELDS) {
		records->too_many_names = true;
		return NULL;
	}
	if (column == count) {
		VEC_PUSH(&records->arena, records->names, arena_span(&records->arena, name.at, name.length));
		VEC_PUSH(&records->arena, records->values, (Buffer){0});
	}
	records->hint = column + 1;
	records->open = true;
	return &records->values.at[column];
}

void records_put(Records *records, Span name, Span value)
{
	Buffer *field = records_field(records, name);
	if (!field)
		return;
	buffer_cut(field, 0);
	buffer_append(field, value.at, value.length);
}

void records_end(Records *records, Parse *parse, size_t line)
{
	if (!records->open)
		return;
	Span cells[MOST_FIELDS];
	for (size_t i = 0; i < records->values.count; i++)
		cells[i] = span_of_buffer(&records->values.at[i]);
	grid_add_row(&records->grid, parse, (Cells){cells, records->values.count}, line);
	VEC_EACH (value, records->values)
		buffer_cut(value, 0);
	records->grid.style.decimal = DECIMAL_POINT;
	records->open = false;
}

void records_append(Records *records, Parse *parse, const Records *more, size_t lines_before)
{
	/* Columns stand in the order in which they were first named, even those that stay empty. */
	VEC_EACH (name, more->names)
		records_field(records, span_of(*name));
	records_end(records, parse, lines_before);
	for (size_t row = 0; row < more->grid.rows.count && !parse_refused(parse); row++) {
		for (size_t column = 0; column < grid_width(&more->grid, row); column++)
			records_put(records, span_of(more->names.at[column]), grid_cell(&more->grid, row, (int)column));
		records_end(records, parse, lines_before + more->grid.rows.at[row].line);
	}
}

void records_note_limits(const Records *records, Arena *arena, NoticeList *notices)
{
	if (records->too_many_names)
		notice_add(arena, notices, SEVERITY_WARNING,
		           " its fields have more names than the limit of %d, and the later ones are not read", MOST_FIELDS);
	if (records->too_deep)
		notice_add(arena, notices, SEVERITY_WARNING, " values that are nested deeper than the limit of %d are not read",
		           MOST_JSON_DEPTH);
	if (records->too_many_pairs)
		notice_add(arena, notices, SEVERITY_WARNING,
		           " a line has more values than the limit of %d, and the later ones are not read", MOST_PAIRS);
}

void records_free(Records *records)
{
	VEC_EACH (value, records->values)
		buffer_free(value);
	grid_free(&records->grid);
	arena_free(&records->arena);
}
