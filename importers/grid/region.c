#include "importers/grid/region.h"

#include "importers/grid/fields.h"

#include <stdlib.h>

Region region_new(Arena *arena, const Grid *grid, NameList header, size_t from, size_t to)
{
	Region region = {grid, header, .top = from, .rows = ARENA_NEW(arena, uint32_t, to - from), .count = to - from};
	for (size_t i = 0; i < region.count; i++)
		region.rows[i] = (uint32_t)(from + i);
	return region;
}

double region_number(const Region *region, size_t row, int column)
{
	return cell_number(region->grid->style, region_cell(region, row, column));
}

Span region_cell_or_above(const Region *region, size_t row, int column, CellAbove *above)
{
	for (above->next = MAX(above->next, region->top); above->next <= region->rows[row]; above->next++)
		if (grid_cell(region->grid, above->next, column).length)
			above->cell = grid_cell(region->grid, above->next, column);
	return above->cell.length ? above->cell : (Span){"", 0};
}

Partition region_partition(Arena *arena, const Region *region, int column, bool fills_down)
{
	const char **cells = NEW(const char *, region->count);
	CellAbove above = {0};
	for (size_t i = 0; i < region->count; i++)
		cells[i] = (fills_down ? region_cell_or_above(region, i, column, &above) : region_cell(region, i, column)).at;
	Partition partition = partition_by_name(arena, cells, region->count);
	free(cells);
	return partition;
}
