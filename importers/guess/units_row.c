#include "importers/guess/units_row.h"

#include "importers/guess/columns.h"

static bool is_bracketed(Span cell)
{
	return cell.length > 2 && strchr("([", cell.at[0]) && strchr(")]", cell.at[cell.length - 1]);
}

/* It has no number, and a unit of time under a clock's name, a percent sign, or only words in brackets. */
bool is_units_row(const Grid *grid, size_t row)
{
	if (!row || row + 1 >= grid->rows.count)
		return false;
	size_t filled = 0, bracketed = 0;
	bool has_unit = false;
	for (int column = 0; (size_t)column < grid_width(grid, row); column++) {
		Span cell = grid_cell(grid, row, column), name = grid_cell(grid, row - 1, column);
		if (!cell.length)
			continue;
		if (is_digit(cell.at[0]) || is_number_cell(cell) || !name.length || span_is(cell, name.at))
			return false;
		filled++;
		bracketed += is_bracketed(cell);
		has_unit |= span_is(cell, "%") || (time_unit_in(cell.at) > 0 && meaning_of(name.at).role == ROLE_TIME);
	}
	return has_unit || (filled && bracketed == filled);
}

void region_take_units(Shaping *shaping, Region *region)
{
	if (region->from >= region->to || !is_units_row(region->grid, region->from))
		return;
	region->units = grid_names(&shaping->scratch, region->grid, region->from);
	notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
	           "%u: the row is taken for the units of the columns", region->grid->rows.at[region->from].line);
	region->from++;
}
