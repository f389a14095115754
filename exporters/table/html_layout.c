#include "config.h"

#include "exporters/table/html_layout.h"

#include "core/base/unicode.h"
#include "exporters/table/table_format.h"

enum { LONG_NAME = 14 };

/* In ems of a wide font. They follow the rules for print in page.css; a page is 85 ems of 6 points. */
static const double character = 0.64, bold_character = 0.72, padding = 0.8, least_name = 9, least_prose = 12;
static const double page = 85, sheet = 72, phone = 27;

static int longest_word(Arena *arena, const char *text)
{
	int longest = 0;
	NameList words = names_split(arena, text, ' ');
	VEC_EACH (word, words)
		longest = MAX(longest, text_width(*word));
	return longest;
}

static HtmlColumn measure(const Table *table, size_t index)
{
	const Column *column = &table->columns.at[index];
	HtmlColumn measured = {column, index};
	int title = longest_word(table->arena, column->title);
	measured.is_long = title > LONG_NAME;
	VEC_EACH (row, table->rows) {
		const Entry *entry = &row->entries[index];
		int cells = text_width(entry->shown);
		measured.is_long |= cells > LONG_NAME && column->type <= COLUMN_NAME;
		measured.ems = fmax(measured.ems, cells * (entry->strong ? bold_character : character) +
		                                      (entry->mark ? (text_width(entry->mark) + 1) * character : 0));
	}
	if (column_is_prose(column))
		measured.ems = least_prose;
	else if (measured.is_long)
		measured.ems = column_is_numeric(column) ? fmax(measured.ems, least_name) : least_name;
	measured.ems = padding + fmax(measured.ems, measured.is_long ? 0 : title * bold_character);
	return measured;
}

/* The columns on the left that say what a row is about. The first may hold numbers, as of a group. */
static size_t naming_columns(HtmlColumns columns)
{
	size_t count = 0;
	while (count < columns.count && !columns.at[count].column->heading &&
	       (!count || columns.at[count].column->type <= COLUMN_NAME))
		count++;
	return count;
}

double html_width(HtmlColumns columns)
{
	double ems = 0;
	VEC_EACH (slot, columns)
		ems += slot->ems;
	return ems;
}

HtmlColumns html_columns(const Table *table)
{
	HtmlColumns columns = {0};
	bool has_change = false;
	for (size_t i = 0; i < table->columns.count; i++)
		if (column_is_printed(table, i)) {
			VEC_PUSH(table->arena, columns, measure(table, i));
			has_change |= table->columns.at[i].type == COLUMN_CHANGE;
		}
	if (!columns.count)
		return columns;
	size_t naming = naming_columns(columns);
	if (naming)
		columns.at[0].key = 1;
	if (naming > 1 && text_equal(columns.at[1].column->key, "bug"))
		columns.at[1].key = 2;
	if (!has_change || table->columns_chosen || html_width(columns) <= phone)
		return columns;
	EACH (slot, columns.at + naming, columns.count - naming)
		slot->is_minor = slot->column->type != COLUMN_CHANGE && slot->column->type != COLUMN_VERDICT &&
		                 slot->column->type != COLUMN_CAVEATS;
	return columns;
}

size_t html_heading_end(HtmlColumns columns, size_t first)
{
	const char *heading = columns.at[first].column->heading;
	size_t end = first + 1;
	while (heading && end < columns.count && text_equal(columns.at[end].column->heading, heading))
		end++;
	return end;
}

HtmlSheets html_sheets(Arena *arena, HtmlColumns columns)
{
	HtmlSheets sheets = {0};
	if (html_width(columns) <= page) {
		VEC_PUSH(arena, sheets, columns);
		return sheets;
	}
	HtmlColumns names = {columns.at, 0};
	while (names.count < naming_columns(columns) && html_width(names) < 0.4 * sheet)
		names.count++;
	for (size_t first = names.count, end; first < columns.count; first = end) {
		end = html_heading_end(columns, first);
		if (html_width((HtmlColumns){columns.at + first, end - first}) + html_width(names) > sheet)
			end = first + 1;
		HtmlColumns run = {columns.at + first, end - first};
		if (!sheets.count || html_width(VEC_LAST(sheets)) + html_width(run) > sheet) {
			VEC_PUSH(arena, sheets, (HtmlColumns){0});
			VEC_EACH (slot, names)
				VEC_PUSH(arena, VEC_LAST(sheets), *slot);
		}
		VEC_EACH (slot, run)
			VEC_PUSH(arena, VEC_LAST(sheets), *slot);
	}
	return sheets;
}
