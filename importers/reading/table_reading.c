#include "importers/reading/table_reading.h"

#include "core/base/unicode.h"

int table_reading_column(const TableReading *reading, Role role)
{
	VEC_EACH (column, reading->columns)
		if (column->role == role && !column_is_key(column))
			return (int)(column - reading->columns.at);
	return -1;
}

static ReadingItem column_item(Arena *arena, const TableReading *reading, const ColumnReading *column)
{
	enum { PLACES_SAMPLED = 12 };
	const Region *region = &reading->region;
	int index = (int)(column - reading->columns.at);
	const char *name =
	    *column->name ? text_printable(arena, span_of(column->name)) : arena_printf(arena, "number %d", index + 1);
	ReadingItem item = {ITEM_COLUMN, name, column->role, arena_string(arena, column->why), .count = 1};
	size_t stride = region->count / PLACES_SAMPLED + 1;
	for (size_t row = 0; row < region->count && item_add_sample(arena, &item, region_cell(region, row, index));)
		row += stride;
	return item;
}

void table_reading_describe(Arena *arena, const TableReading *reading, ReadingItems *items)
{
	VEC_EACH (column, reading->columns) {
		ReadingItem item = column_item(arena, reading, column);
		if (item.samples.count || (*column->name && column->role != ROLE_NONE))
			VEC_PUSH(arena, *items, item);
	}
	VEC_EACH (rows, reading->ignored_rows) {
		ReadingItem item = {ITEM_ROWS, NULL, ROLE_IGNORED, arena_string(arena, rows->why), .count = rows->count};
		VEC_EACH (sample, rows->samples)
			item_add_sample(arena, &item, span_of(*sample));
		VEC_PUSH(arena, *items, item);
	}
}
