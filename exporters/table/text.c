#include "core/base/unicode.h"
#include "core/present/caveat_words.h"
#include "exporters/table/table_format.h"
#include "exporters/table/text_fit.h"

enum { USUAL_WIDTH = 80, WIDEST_PROSE = 100 };

typedef struct TextPage {
	Buffer *out;
	Arena *arena;
	Glyphs glyphs;
	int width;
} TextPage;

static void add_prose(const TextPage *page, const char *start, int indent, const char *text)
{
	NameList lines = text_wrap(page->arena, glyphs_text(page->arena, page->glyphs, text),
	                           MAX(MIN(page->width, WIDEST_PROSE) - indent, 1));
	for (size_t i = 0; i < lines.count; i++)
		buffer_printf(page->out, "%-*s%s\n", i || !*start ? indent : 0, i ? "" : start, lines.at[i]);
}

static void add_list(const TextPage *page, const char *title, NameList items)
{
	if (items.count)
		buffer_printf(page->out, "\n%s\n", title);
	VEC_EACH (item, items)
		add_prose(page, "  ", 4, *item);
}

/* The fullest form that takes one line, else the shortest. A caveat's name counts for more than any figure. */
static void add_gist(const TextPage *page, const Gist *gist, NameList *footnotes)
{
	Arena *arena = page->arena;
	const char *numbers = footnotes_for(arena, footnotes, gist->caveats, gist->reservations), *line = "",
	           *bare = *numbers ? arena_printf(arena, ". [%s]", numbers) : ".",
	           *ends[] = {arena_printf(arena, ". Mind: %s%s",
	                                   names_join(arena, caveat_names(arena, gist->caveats), ", "), bare),
	                      bare};
	for (size_t i = !gist->caveats; i < COUNT_OF(ends); i++)
		VEC_EACH (form, gist->forms) {
			line = glyphs_text(arena, page->glyphs, arena_printf(arena, "%s%s", *form, ends[i]));
			if (text_width(line) <= page->width) {
				buffer_printf(page->out, "%s\n", line);
				return;
			}
		}
	add_prose(page, "", 0, line);
}

/* The header when `row` is NULL. A canvas for each line keeps a long table small. */
static void add_line(const TextPage *page, const CellLayout *layout, const Row *row)
{
	Arena scratch = {0};
	Canvas canvas = canvas_new(&scratch, layout->width, row ? 1 : layout->header_height + 1, page->glyphs);
	canvas.keeps_names = true;
	if (row) {
		draw_table_row(&canvas, layout, row, NULL, -1, 0, 0);
	} else {
		draw_table_header(&canvas, layout, 0, 0);
		canvas_fill(&canvas, (Rect){0, layout->header_height, layout->width, 1}, L'─', INK_FRAME);
	}
	canvas_print(page->out, &canvas);
	arena_free(&scratch);
}

static void add_rows(const TextPage *page, const TextFit *fit)
{
	const Table *table = fit->table;
	add_line(page, &fit->layout, NULL);
	VEC_EACH (row, table->rows) {
		if (fit->section && (row == table->rows.at || !text_equal(row->entries->shown, row[-1].entries->shown)))
			add_prose(page, "", 0, arena_printf(page->arena, "%s %s:", fit->section->title, row->entries->shown));
		add_line(page, &fit->layout, row);
		VEC_EACH (column, fit->below) {
			const char *text = row->entries[*column].shown;
			if (*text && fit->below.count > 1)
				text = arena_printf(page->arena, "%s: %s", table->columns.at[*column].title, text);
			if (*text)
				add_prose(page, "", 4, text);
		}
	}
}

void write_text_table(Buffer *out, const Table *table, TableStyle style)
{
	TextPage page = {out, table->arena, style.glyphs, style.width ? style.width : USUAL_WIDTH};
	NameList footnotes = {0};
	size_t start = out->length;
	VEC_EACH (gist, table->gists)
		add_gist(&page, gist, &footnotes);
	EACH (finding, table->findings.at, table->gists.count ? 0 : table->findings.count)
		add_prose(&page, "", 0, *finding);
	if (out->length > start)
		buffer_add_char(out, '\n');
	TextFit fit =
	    text_fit(table, style.glyphs, table->is_glance && !table->columns_chosen ? page.width : style.width, footnotes);
	add_rows(&page, &fit);
	buffer_add_char(out, '\n');
	VEC_EACH (footnote, fit.footnotes) {
		const char *number = arena_printf(page.arena, "[%td] ", footnote - fit.footnotes.at + 1);
		add_prose(&page, number, (int)strlen(number), *footnote);
	}
	add_prose(&page, "", 0, table->method);
	VEC_EACH (note, table->notes)
		add_prose(&page, "", 0, *note);
	if (fit.lacks_columns && !table->is_glance)
		add_prose(&page, "", 0, "Some columns do not fit this terminal; a pipe to `less -S` has them.");
	add_list(&page, "Caveats:", caveat_legend(fit.table));
	add_list(&page, "Left out:", left_out_lines(table));
}
