#include "importers/guess/means.h"

#include "importers/grid/fields.h"
#include "importers/guess/hints.h"
#include "importers/guess/wide_table.h"

enum { ROWS_SAMPLED = 300 };

static bool has_errors(const Region *region, int column)
{
	size_t filled = 0, with_error = 0;
	for (size_t row = region->from; row < MIN(region->to, region->from + ROWS_SAMPLED); row++) {
		Span cell = grid_cell(region->grid, row, column);
		filled += !field_is_blank(cell);
		with_error += is_digit(cell.at[0]) && (span_find(cell, "±") || span_find(cell, "+/-"));
	}
	return 2 * with_error > filled;
}

static bool lies_between(const Region *region, int low, int column, int high)
{
	bool strictly = false;
	for (size_t row = region->from; row < MIN(region->to, region->from + ROWS_SAMPLED); row++) {
		double above = field_number(grid_cell(region->grid, row, column), '.') -
		               field_number(grid_cell(region->grid, row, low), '.'),
		       below = field_number(grid_cell(region->grid, row, high), '.') -
		               field_number(grid_cell(region->grid, row, column), '.');
		if (above < 0 || below < 0)
			return false;
		strictly |= above > 0 && below > 0;
	}
	return strictly;
}

bool holds_only_means(const Region *region, ColumnList columns)
{
	size_t values = 0;
	int value = -1;
	VEC_EACH (column, columns) {
		if (column->meaning.role == ROLE_TRIAL || column->meaning.role == ROLE_SEED || counter_start(column->name))
			return false;
		if (is_value_column(column) && *column->name) {
			value = (int)(column - columns.at);
			values++;
		}
	}
	bool found = false;
	VEC_EACH (column, columns)
		if (column->content == CONTENT_WORDS && has_errors(region, (int)(column - columns.at)))
			found = column->meaning.is_summary = true;
	if (found || values != 1)
		return found;
	int low = column_among(region->header, "min minimum"), high = column_among(region->header, "max maximum");
	return low >= 0 && high >= 0 && lies_between(region, low, value, high);
}
