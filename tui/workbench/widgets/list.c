#include "tui/workbench/widgets/list.h"

#include "exporters/table/cell_table.h"

enum { GUTTER = 2 };

static bool starts_section(const Table *table, size_t index)
{
	const Row *row = &table->rows.at[index];
	return row->section && (!index || !text_equal(row->section, row[-1].section));
}

static int lines_of(const Table *table, size_t from, size_t to)
{
	int lines = 0;
	for (size_t i = from; i < to; i++)
		lines += 1 + starts_section(table, i);
	return lines;
}

int list_height(const Table *table)
{
	bool headed = false;
	VEC_EACH (column, table->columns)
		headed |= column->heading && column->priority != DATA_ONLY;
	return 1 + headed + MAX(lines_of(table, 0, table->rows.count), 1);
}

static void scroll_to_cursor(Place *place, int lines)
{
	const Table *table = place->rows;
	place->top = CLAMP(place->top, place->cursor - MIN(place->cursor, (size_t)lines), place->cursor);
	while (place->top < place->cursor && lines_of(table, place->top, place->cursor + 1) > lines)
		place->top++;
	while (place->top && table->rows.count - place->top < (size_t)lines &&
	       lines_of(table, place->top - 1, table->rows.count) <= lines)
		place->top--;
}

static void draw_section(Canvas *canvas, Rect line, const Table *table, size_t first)
{
	size_t end = first + 1;
	while (end < table->rows.count && !starts_section(table, end))
		end++;
	canvas_fill(canvas, line, L'─', INK_FRAME);
	canvas_text(canvas, line.x + 2, line.y, line.width - 2,
	            arena_printf(canvas->arena, " %s: %zu trial%s ", table->rows.at[first].section, end - first,
	                         plural(end - first)),
	            INK_HEADING);
}

/* Measuring every row is the slow part, and only the width changes it. */
static const CellLayout *layout_of(Workbench *bench, const Canvas *canvas, const Table *table, int room)
{
	const struct {
		const Table *table;
		long room;
	} key = {table, room};
	MapEntry *entry = map_entry(&bench->made, (Span){(const char *)&key, sizeof key});
	if (!entry->value) {
		CellLayout layout = cell_layout(&(Canvas){.arena = &bench->derived, .glyphs = canvas->glyphs}, table, room);
		entry->value = ARENA_COPY(&bench->derived, &layout, 1);
	}
	return entry->value;
}

void draw_list(Workbench *bench, Canvas *canvas, Rect area, Place *place, bool signs)
{
	const Table *table = place->rows;
	int indent = GUTTER + (signs ? 2 : 0), x = area.x + indent;
	const CellLayout *layout = layout_of(bench, canvas, table, area.width - indent - 1);
	if (area.height <= layout->header_height)
		return;
	draw_table_header(canvas, layout, x, rect_take_top(&area, layout->header_height).y);
	if (!table->rows.count)
		canvas_text(canvas, x, area.y, area.width,
		            bench->filter.length ? "No row matches the filter; Esc clears it." : "None.", INK_QUIET);
	place->visible_rows = area.height;
	if (table->rows.count)
		scroll_to_cursor(place, area.height);
	size_t index = place->top;
	for (int y = area.y; index < table->rows.count && y < rect_bottom(area); index++, y++) {
		if (starts_section(table, index) && area.height > 1)
			draw_section(canvas, (Rect){x, y++, MIN(layout->width, area.width - indent), 1}, table, index);
		if (y >= rect_bottom(area))
			break;
		const Row *row = &table->rows.at[index];
		int style = analysis_config_index(bench->analysis, row->config);
		draw_table_row(canvas, layout, row, index > place->top ? row - 1 : NULL, style, x, y);
		if (signs)
			canvas_put(canvas, x - 2, y, glyph_of_config(canvas->glyphs, style), config_ink(style));
		if (index != place->cursor)
			continue;
		canvas_put(canvas, area.x, y, '>', INK_KEY);
		for (int at = area.x; at < MIN(x + layout->width + 1, rect_right(area)); at++)
			canvas_cell(canvas, at, y)->selected = true;
	}
	/* In the header, so that the terminal can scroll the rows by itself. */
	if (place->top || index < table->rows.count)
		canvas_put(canvas, area.x, area.y - 1, index == table->rows.count ? L'↑' : L'↓', INK_QUIET);
}
