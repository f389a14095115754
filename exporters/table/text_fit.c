#include "exporters/table/text_fit.h"

#include "core/present/arrange.h"
#include "core/present/caveat_words.h"

enum { GAP = 2, LONGEST_IN_A_ROW = 16 };

const char *footnotes_for(Arena *arena, NameList *footnotes, unsigned caveats, NameList sentences)
{
	NameList texts = caveat_meanings(arena, caveats), numbers = {0};
	VEC_EACH (sentence, sentences)
		VEC_PUSH(arena, texts, *sentence);
	VEC_EACH (text, texts) {
		if (names_find(*footnotes, *text) < 0)
			VEC_PUSH(arena, *footnotes, *text);
		VEC_PUSH(arena, numbers, arena_printf(arena, "%ld", names_find(*footnotes, *text) + 1));
	}
	names_sort(&numbers);
	return names_join(arena, numbers, ",");
}

static bool fits(TextFit *fit, Glyphs glyphs, int room)
{
	fit->layout =
	    cell_layout(&(Canvas){.arena = fit->table->arena, .glyphs = glyphs, .keeps_names = true}, fit->table, 0);
	return !room || fit->layout.width <= room;
}

static void number_caveats(TextFit *fit)
{
	Table *table = fit->table;
	VEC_EACH (column, table->columns) {
		if (column->type != COLUMN_CAVEATS || column->priority == DATA_ONLY)
			continue;
		*column = (Column){column->key, "see", COLUMN_NAME, ESSENTIAL};
		VEC_EACH (row, table->rows) {
			row->entries = ARENA_COPY(table->arena, row->entries, table->columns.count);
			Entry *entry = &row->entries[column - table->columns.at];
			entry->shown = footnotes_for(table->arena, &fit->footnotes, caveats_named(entry->text), (NameList){0});
		}
	}
}

static void move_long_text(TextFit *fit)
{
	for (size_t i = 0; i < fit->table->columns.count; i++) {
		Column *column = &fit->table->columns.at[i];
		if ((column->type == COLUMN_TEXT || column->type == COLUMN_LIST) &&
		    fit->layout.slots[i].width > LONGEST_IN_A_ROW) {
			column->priority = DATA_ONLY;
			VEC_PUSH(fit->table->arena, fit->below, i);
		}
	}
}

/* Gives the room that is left, which is below 0 where the essential columns alone need more. */
static double widths_in(const TextFit *fit, int room, double **widths)
{
	*widths = ARENA_NEW(fit->table->arena, double, fit->table->columns.count);
	for (size_t i = 0; i < fit->table->columns.count; i++)
		(*widths)[i] = fit->layout.slots[i].width;
	return table_fit(fit->table, *widths, GAP, room);
}

static void drop_columns(TextFit *fit, int room)
{
	Column *columns = fit->table->columns.at;
	double *widths;
	bool has_long_labels = columns->type == COLUMN_LABEL && fit->layout.slots->width > LONGEST_IN_A_ROW;
	if (has_long_labels || (columns->type == COLUMN_LABEL && widths_in(fit, room, &widths) < 0)) {
		columns->priority = DATA_ONLY;
		fit->section = columns;
	}
	widths_in(fit, room, &widths);
	for (size_t i = fit->section != NULL; i < fit->table->columns.count; i++)
		if (widths[i] == 0 && fit->layout.slots[i].width) {
			columns[i].priority = DATA_ONLY;
			fit->lacks_columns = true;
		}
}

TextFit text_fit(const Table *table, Glyphs glyphs, int room, NameList footnotes)
{
	TextFit fit = {table_borrow(table->arena, table), .footnotes = footnotes};
	if (fits(&fit, glyphs, room) && !table->is_glance)
		return fit;
	if (!table->columns_chosen)
		number_caveats(&fit);
	if (!fits(&fit, glyphs, room))
		move_long_text(&fit);
	if (!fits(&fit, glyphs, room))
		drop_columns(&fit, room);
	fits(&fit, glyphs, room);
	return fit;
}
