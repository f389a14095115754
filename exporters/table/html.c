#include "config.h"

#include "exporters/markup/html_page.h"
#include "exporters/markup/xml_text.h"
#include "exporters/table/table_format.h"

typedef VEC(const Column *) ShownColumns;

/* Where the run of columns under the heading of the first ends. */
static size_t heading_end(ShownColumns columns, size_t first)
{
	size_t end = first + 1;
	while (columns.at[first]->heading && end < columns.count &&
	       text_equal(columns.at[end]->heading, columns.at[first]->heading))
		end++;
	return end;
}

static void add_head(Buffer *out, ShownColumns columns)
{
	bool headed = false;
	VEC_EACH (column, columns)
		headed |= (*column)->heading != NULL;
	buffer_add(out, "<thead><tr>");
	if (headed) {
		for (size_t first = 0; first < columns.count; first = heading_end(columns, first)) {
			if (!columns.at[first]->heading) {
				buffer_add(out, "<td></td>");
				continue;
			}
			buffer_printf(out, "<th colspan=\"%zu\">", heading_end(columns, first) - first);
			xml_add(out, columns.at[first]->heading);
			buffer_add(out, "</th>");
		}
		buffer_add(out, "</tr>\n<tr>");
	}
	VEC_EACH (column, columns) {
		buffer_add(out, column_is_numeric(*column) ? "<th class=\"number\">" : "<th>");
		xml_add(out, (*column)->title);
		buffer_add(out, "</th>");
	}
	buffer_add(out, "</tr></thead>\n");
}

static void add_entry(Buffer *out, Arena *arena, const Column *column, const Entry *entry, size_t span)
{
	const char *kind = column_is_numeric(column)                                       ? "number"
	                   : column->type >= COLUMN_TEXT && column->type <= COLUMN_CAVEATS ? "text"
	                                                                                   : "name";
	buffer_printf(out, "<td class=\"%s%s\"", kind,
	              entry->tone == TONE_GOOD  ? " good"
	              : entry->tone == TONE_BAD ? " bad"
	                                        : "");
	if (span > 1)
		buffer_printf(out, " colspan=\"%zu\"", span);
	if (known(entry->number))
		buffer_printf(out, " data-value=\"%s\"", number_exact(arena, entry->number));
	buffer_add(out, entry->strong ? "><b>" : ">");
	xml_add(out, entry->shown);
	buffer_add(out, entry->strong ? "</b>" : "");
	if (entry->mark) {
		buffer_add(out, "<sup>");
		xml_add(out, entry->mark);
		buffer_add(out, "</sup>");
	}
	buffer_add(out, "</td>");
}

static void add_rows(Buffer *out, const Table *table, ShownColumns columns, bool totals)
{
	VEC_EACH (row, table->rows) {
		if (row->is_total != totals)
			continue;
		buffer_add(out, "<tr>");
		for (size_t first = 0, end; first < columns.count; first = end) {
			end = heading_end(columns, first);
			end = row->entries[columns.at[end - 1] - table->columns.at].spans ? end : first + 1;
			add_entry(out, table->arena, columns.at[end - 1], &row->entries[columns.at[end - 1] - table->columns.at],
			          end - first);
		}
		buffer_add(out, "</tr>\n");
	}
}

void html_add_table(Buffer *out, const Table *table)
{
	ShownColumns columns = {0};
	for (size_t i = 0; i < table->columns.count; i++)
		if (column_is_printed(table, i))
			VEC_PUSH(table->arena, columns, &table->columns.at[i]);
	VEC_EACH (finding, table->findings)
		html_add_element(out, "p", *finding);
	buffer_add(out, "<div class=\"scroll\"><table>\n");
	add_head(out, columns);
	buffer_add(out, "<tbody>\n");
	add_rows(out, table, columns, false);
	buffer_add(out, "</tbody><tfoot>\n");
	add_rows(out, table, columns, true);
	buffer_add(out, "</tfoot></table></div>\n<div class=\"notes\">\n");
	html_add_element(out, "p", table->method);
	html_add_list(out, table->notes);
	html_add_list(out, caveat_legend(table));
	if (table->left_out.count)
		html_add_element(out, "p", "Left out:");
	html_add_list(out, left_out_lines(table));
	buffer_add(out, "</div>\n");
}

void write_html_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	html_begin(out, table->print.caption ? table->print.caption : table->title);
	html_add_table(out, table);
	html_end(out);
}
