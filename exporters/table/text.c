#include "core/base/unicode.h"
#include "exporters/table/cell_table.h"
#include "exporters/table/table_format.h"

enum { PROSE_WIDTH = 100 };

static void add_prose(Buffer *out, Arena *arena, Glyphs glyphs, const char *text, bool is_item)
{
	NameList lines = text_wrap(arena, glyphs_text(arena, glyphs, text), PROSE_WIDTH);
	for (size_t i = 0; i < lines.count; i++)
		buffer_printf(out, "%s%s\n", !is_item ? "" : i ? "    " : "  ", lines.at[i]);
}

static void add_list(Buffer *out, Arena *arena, Glyphs glyphs, const char *title, NameList items)
{
	if (items.count)
		buffer_printf(out, "\n%s\n", title);
	VEC_EACH (item, items)
		add_prose(out, arena, glyphs, *item, true);
}

/* The header when `row` is NULL. A canvas for each line keeps a long table small. */
static void add_line(Buffer *out, const CellLayout *layout, Glyphs glyphs, const Row *row)
{
	Arena scratch = {0};
	Canvas canvas = canvas_new(&scratch, layout->width, row ? 1 : layout->header_height + 1, glyphs);
	canvas.keeps_names = true;
	if (row) {
		draw_table_row(&canvas, layout, row, NULL, -1, 0, 0);
	} else {
		draw_table_header(&canvas, layout, 0, 0);
		canvas_fill(&canvas, (Rect){0, layout->header_height, layout->width, 1}, L'─', INK_FRAME);
	}
	canvas_print(out, &canvas);
	arena_free(&scratch);
}

void write_text_table(Buffer *out, const Table *table, TableStyle style)
{
	Arena *arena = table->arena;
	CellLayout layout = cell_layout(&(Canvas){.arena = arena, .glyphs = style.glyphs, .keeps_names = true}, table, 0);
	VEC_EACH (finding, table->findings)
		add_prose(out, arena, style.glyphs, *finding, false);
	if (table->findings.count)
		buffer_add_char(out, '\n');
	add_line(out, &layout, style.glyphs, NULL);
	VEC_EACH (row, table->rows)
		add_line(out, &layout, style.glyphs, row);
	buffer_add_char(out, '\n');
	add_prose(out, arena, style.glyphs, table->method, false);
	VEC_EACH (note, table->notes)
		add_prose(out, arena, style.glyphs, *note, false);
	add_list(out, arena, style.glyphs, "Caveats:", caveat_legend(table));
	add_list(out, arena, style.glyphs, "Left out:", left_out_lines(table));
}
