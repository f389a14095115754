#include "exporters/table/cell_table.h"

#include "core/present/arrange.h"

enum { GAP = 2, LEAST_SPARK = 10, LEAST_NAME = 9, LEAST_TEXT = 16, USUAL_NAME = 18 };

Ink tone_ink(Tone tone)
{
	static const Ink inks[] = {INK_TEXT, INK_QUIET, INK_GOOD, INK_BAD, INK_HOPEFUL, INK_WARNING};
	return inks[tone];
}

/* A line of text has no superscripts, so a mark is set apart from the figure before it: 1m43s (4/5) ▲. */
static const char *mark_in_line(Arena *arena, const char *mark)
{
	if (text_equal(mark, "*"))
		return mark;
	int fraction = (int)strspn(mark, "0123456789/");
	if (!fraction)
		return arena_printf(arena, " %s", mark);
	return arena_printf(arena, " (%.*s)%s%s", fraction, mark, mark[fraction] ? " " : "", mark + fraction);
}

/* Row by row, as they lie in memory. */
static void measure_slots(const Canvas *canvas, const Table *table, Slot *slots)
{
	VEC_EACH (row, table->rows)
		for (size_t i = 0; i < table->columns.count; i++) {
			if (table->columns.at[i].priority == DATA_ONLY)
				continue;
			const Entry *entry = &row->entries[i];
			int mark_width = entry->mark ? canvas_measure(canvas, mark_in_line(canvas->arena, entry->mark)) : 0,
			    width = canvas_measure(canvas, entry->shown);
			if (column_is_numeric(&table->columns.at[i]))
				slots[i].mark_width = MAX(slots[i].mark_width, mark_width);
			else
				width += mark_width;
			slots[i].width = MAX(slots[i].width, width);
		}
	for (size_t i = 0; i < table->columns.count; i++) {
		int title_width = canvas_measure(canvas, table->columns.at[i].title);
		if (table->columns.at[i].priority != DATA_ONLY)
			slots[i].width = MAX(slots[i].width, title_width) + slots[i].mark_width;
	}
}

/* The shown columns from `first` on that share its heading: one past the last. */
static size_t heading_end(const CellLayout *layout, size_t first)
{
	const Table *table = layout->table;
	size_t end = first + 1;
	for (size_t i = end;
	     i < table->columns.count &&
	     (!layout->slots[i].width || text_equal(table->columns.at[i].heading, table->columns.at[first].heading));
	     i++)
		end = layout->slots[i].width ? i + 1 : end;
	return end;
}

static void widen_for_headings(const Canvas *canvas, CellLayout *layout)
{
	for (size_t i = 0, end; i < layout->table->columns.count; i = end) {
		const char *heading = layout->slots[i].width ? layout->table->columns.at[i].heading : NULL;
		end = heading ? heading_end(layout, i) : i + 1;
		int missing = heading ? canvas_measure(canvas, heading) + GAP : 0;
		EACH (slot, layout->slots + i, end - i)
			missing -= slot->width ? slot->width + GAP : 0;
		layout->slots[i].width += MAX(missing, 0);
	}
}

static int least_width(const Column *column, int natural, int name_width)
{
	if (column->type == COLUMN_SPARK)
		return natural ? LEAST_SPARK : 0;
	return column_is_numeric(column) || column->type == COLUMN_VERDICT
	           ? natural
	           : MIN(natural, column->type <= COLUMN_NAME ? name_width : LEAST_TEXT);
}

/* Where not even the essential columns fit, figures give way from the right, the change last, and never a verdict. */
static void drop_figures(const Table *table, double *widths, int gap, int room)
{
	double used = -gap;
	EACH (width, widths, table->columns.count)
		used += *width > 0 ? *width + gap : 0;
	for (int round = 0; round < 2; round++)
		for (size_t i = table->columns.count; i-- > 0 && used > room;) {
			ColumnType type = table->columns.at[i].type;
			bool gives_way = round ? type == COLUMN_CHANGE
			                       : type == COLUMN_CAVEATS || (type >= COLUMN_NUMBER && type != COLUMN_CHANGE);
			if (widths[i] > 0 && gives_way) {
				used -= widths[i] + gap;
				widths[i] = 0;
			}
		}
}

/* Columns are chosen at their least widths; what is left over goes to names first, then to sparklines and text. */
static int fit_to_room(CellLayout *layout, int room)
{
	const Table *table = layout->table;
	size_t count = table->columns.count;
	double *widths = NEW(double, count);
	int gap = room < 110 ? 1 : GAP, spare = -1;
	for (int name_width = USUAL_NAME; name_width >= LEAST_NAME && spare < 0; name_width -= 3) {
		for (size_t i = 0; i < count; i++)
			widths[i] = least_width(&table->columns.at[i], layout->slots[i].width, name_width);
		spare = (int)table_fit(table, widths, gap + (gap < GAP ? 0.4 : 0), room);
	}
	drop_figures(table, widths, gap, room);
	int shown = 0;
	spare = room + gap;
	EACH (width, widths, count) {
		spare -= *width > 0 ? (int)*width + gap : 0;
		shown += *width > 0;
	}
	for (int round = 0; round < 2; round++) {
		for (bool grew = true; grew;) {
			grew = false;
			for (size_t i = 0; i < count && spare > 0; i++) {
				ColumnType type = table->columns.at[i].type;
				if (widths[i] == 0 || widths[i] >= (type == COLUMN_SPARK ? SPARK_POINTS : layout->slots[i].width) ||
				    (!round && type == COLUMN_SPARK))
					continue;
				widths[i]++;
				spare--;
				grew = true;
			}
		}
		if (gap < GAP && spare >= shown - 1) {
			spare -= shown - 1;
			gap = GAP;
		}
	}
	for (size_t i = 0; i < count; i++)
		layout->slots[i].width = (int)widths[i];
	free(widths);
	return gap;
}

CellLayout cell_layout(const Canvas *canvas, const Table *table, int room)
{
	CellLayout layout = {table, ARENA_NEW(canvas->arena, Slot, table->columns.count), 0, 1};
	measure_slots(canvas, table, layout.slots);
	for (size_t i = 0; i < table->columns.count; i++)
		if (layout.slots[i].width &&
		    (column_is_empty(table, i) || (!room && table->columns.at[i].type == COLUMN_SPARK)))
			layout.slots[i] = (Slot){0};
	widen_for_headings(canvas, &layout);
	int gap = room ? fit_to_room(&layout, room) : GAP;
	for (size_t i = 0; i < table->columns.count; i++) {
		if (!layout.slots[i].width)
			continue;
		layout.slots[i].x = layout.width + (layout.width ? gap : 0);
		layout.width = layout.slots[i].x + layout.slots[i].width;
		if (table->columns.at[i].heading)
			layout.header_height = 2;
	}
	return layout;
}

static int draw_aligned(Canvas *canvas, const Column *column, Slot slot, int x, int y, const char *text, Ink ink)
{
	int room = slot.width - slot.mark_width,
	    indent = column_is_numeric(column) ? room - canvas_measure(canvas, text) : 0;
	return canvas_text(canvas, x + slot.x + MAX(indent, 0), y, room, text, ink);
}

void draw_table_header(Canvas *canvas, const CellLayout *layout, int x, int y)
{
	for (size_t i = 0, headed_to = 0; i < layout->table->columns.count; i++) {
		const Column *column = &layout->table->columns.at[i];
		Slot slot = layout->slots[i];
		if (!slot.width)
			continue;
		draw_aligned(canvas, column, slot, x, y + layout->header_height - 1, column->title, INK_HEADING);
		if (!column->heading || i < headed_to)
			continue;
		headed_to = heading_end(layout, i);
		int width = layout->slots[headed_to - 1].x + layout->slots[headed_to - 1].width - slot.x,
		    margin = MAX(width - canvas_measure(canvas, column->heading), 0) / 2;
		if (margin > 1)
			canvas_fill(canvas, (Rect){x + slot.x, y, width, 1}, L'─', INK_FRAME);
		canvas_text(canvas, x + slot.x + margin - (margin > 1), y, width,
		            margin > 1 ? arena_printf(canvas->arena, " %s ", column->heading) : column->heading, INK_HEADING);
	}
}

void draw_spark(Canvas *canvas, Rect area, const Entry *entry, int style)
{
	for (int i = 0; entry->spark && i < area.width; i++) {
		double height = entry->spark[area.width > 1 ? i * (SPARK_POINTS - 1) / (area.width - 1) : 0];
		if (!known(height))
			continue;
		uint32_t glyph = (entry->spark_is_gap ? glyph_of_gap : glyph_of_height)(canvas->glyphs, height);
		Ink ink = !entry->spark_is_gap                         ? config_ink(style)
		          : glyph == glyph_of_gap(canvas->glyphs, 0.5) ? INK_FRAME
		          : height < 0.5                               ? INK_BAD
		                                                       : INK_GOOD;
		canvas_put(canvas, area.x + i, area.y, glyph, ink);
	}
}

void draw_table_row(Canvas *canvas, const CellLayout *layout, const Row *row, const Row *previous, int style, int x,
                    int y)
{
	for (size_t i = 0; i < layout->table->columns.count; i++) {
		const Column *column = &layout->table->columns.at[i];
		const Entry *entry = &row->entries[i];
		Slot slot = layout->slots[i];
		if (!slot.width || label_repeats(layout->table, row, previous, i))
			continue;
		if (column->type == COLUMN_SPARK) {
			draw_spark(canvas, (Rect){x + slot.x, y, slot.width, 1}, entry, style);
			continue;
		}
		Ink ink = style >= 0 && text_equal(column->key, "config") ? config_ink(style) : tone_ink(entry->tone);
		int end = draw_aligned(canvas, column, slot, x, y, entry->shown, ink);
		for (int at = x + slot.x; entry->strong && at < end && canvas_cell(canvas, at, y); at++)
			canvas_cell(canvas, at, y)->bold = true;
		if (entry->mark)
			canvas_text(canvas, end, y, x + slot.x + slot.width - end, mark_in_line(canvas->arena, entry->mark),
			            *entry->mark == '*' ? INK_WARNING : ink);
	}
}
