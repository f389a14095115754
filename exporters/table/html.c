#include "config.h"

#include "exporters/table/html.h"

#include "exporters/markup/html_page.h"
#include "exporters/markup/xml_text.h"
#include "exporters/table/html_layout.h"
#include "exporters/table/table_format.h"

enum { MOST_LISTED_OPENLY = 6 };

typedef struct HtmlWriter {
	Buffer *out;
	const Table *table;
	const Map *anchors;
} HtmlWriter;

/* Leaves the tag open for more attributes. */
static void open_cell(Buffer *out, const char *tag, const HtmlColumn *slot, Tone tone)
{
	static const char *const keys[] = {NULL, "key", "key second"};
	static const char *const tones[] = {
	    [TONE_QUIET] = "quiet", [TONE_GOOD] = "good", [TONE_BAD] = "bad", [TONE_WARNING] = "warning"};
	const char *const classes[] = {column_is_numeric(slot->column) ? "number" : NULL,
	                               column_is_prose(slot->column) ? "text" : NULL,
	                               slot->is_long ? "long" : NULL,
	                               slot->is_minor ? "minor" : NULL,
	                               keys[slot->key],
	                               tones[tone]};
	buffer_add_char(out, '<');
	buffer_add(out, tag);
	bool any = false;
	EACH (name, classes, COUNT_OF(classes))
		if (*name) {
			buffer_add(out, any ? " " : " class=\"");
			buffer_add(out, *name);
			any = true;
		}
	buffer_add(out, any ? "\"" : "");
}

static void add_headings(Buffer *out, HtmlColumns columns, const char *attributes)
{
	buffer_printf(out, "<tr%s>", attributes);
	for (size_t first = 0, end; first < columns.count; first = end) {
		end = html_heading_end(columns, first);
		const char *heading = columns.at[first].column->heading;
		if (!heading) {
			open_cell(out, "td", &columns.at[first], TONE_PLAIN);
			buffer_add(out, "></td>");
			continue;
		}
		buffer_printf(out, "<th colspan=\"%zu\">", end - first);
		xml_add(out, heading);
		buffer_add(out, "</th>");
	}
	buffer_add(out, "</tr>\n");
}

static HtmlColumns major_columns(Arena *arena, HtmlColumns columns)
{
	HtmlColumns major = {0};
	VEC_EACH (slot, columns)
		if (!slot->is_minor)
			VEC_PUSH(arena, major, *slot);
	return major;
}

static bool has_headings(HtmlColumns columns)
{
	VEC_EACH (slot, columns)
		if (slot->column->heading)
			return true;
	return false;
}

/* Without the minor columns, headings have other spans, and so a row of their own. */
static void add_head(const HtmlWriter *writer, HtmlColumns columns)
{
	Buffer *out = writer->out;
	HtmlColumns major = major_columns(writer->table->arena, columns);
	buffer_add(out, "<thead>");
	if (has_headings(columns))
		add_headings(out, columns, major.count < columns.count ? " class=\"minor\"" : "");
	if (has_headings(major) && major.count < columns.count)
		add_headings(out, major, " class=\"for-phone\"");
	buffer_add(out, "<tr>");
	VEC_EACH (slot, columns) {
		open_cell(out, "th", slot, TONE_PLAIN);
		buffer_add_char(out, '>');
		xml_add(out, slot->column->title);
		buffer_add(out, "</th>");
	}
	buffer_add(out, "</tr></thead>\n");
}

static void add_content(const HtmlWriter *writer, const Row *row, const Column *column, const Entry *entry)
{
	Buffer *out = writer->out;
	bool names_target = !row->is_total && row->target && text_equal(column->key, "target");
	const char *anchor = names_target ? map_get(writer->anchors, row->target) : NULL, *end = "";
	size_t listed = column->type == COLUMN_LIST ? names_split(writer->table->arena, entry->text, ';').count : 0;
	if (anchor) {
		buffer_printf(out, "<a href=\"#%s\">", anchor);
		end = "</a>";
	} else if (listed > MOST_LISTED_OPENLY) {
		buffer_add(out, "<details><summary>Their names</summary>");
		end = "</details>";
	} else if (entry->strong) {
		buffer_add(out, "<b>");
		end = "</b>";
	}
	xml_add(out, entry->shown);
	buffer_add(out, end);
	if (entry->mark) {
		buffer_add(out, "<sup> ");
		xml_add(out, entry->mark);
		buffer_add(out, "</sup>");
	}
}

static void add_rows(const HtmlWriter *writer, HtmlColumns columns, bool totals)
{
	Buffer *out = writer->out;
	VEC_EACH (row, writer->table->rows) {
		if (row->is_total != totals)
			continue;
		buffer_add(out, "<tr>");
		VEC_EACH (slot, columns) {
			const Entry *entry = &row->entries[slot->index];
			open_cell(out, "td", slot, *entry->shown || entry->mark ? entry->tone : TONE_PLAIN);
			if (known(entry->number))
				buffer_printf(out, " data-value=\"%.12g\"", entry->number);
			buffer_add_char(out, '>');
			add_content(writer, row, slot->column, entry);
			buffer_add(out, "</td>");
		}
		buffer_add(out, "</tr>\n");
	}
}

static void add_sheet(const HtmlWriter *writer, HtmlColumns columns)
{
	Buffer *out = writer->out;
	buffer_printf(out, "<table style=\"--ems:%.0f\" aria-label=\"", ceil(html_width(columns)));
	xml_add(out, writer->table->title);
	buffer_add(out, "\">\n");
	add_head(writer, columns);
	buffer_add(out, "<tbody>\n");
	add_rows(writer, columns, false);
	buffer_add(out, "</tbody><tfoot>\n");
	add_rows(writer, columns, true);
	buffer_add(out, "</tfoot></table>\n");
}

static void add_notes(Buffer *out, const Table *table)
{
	buffer_add(out, "<div class=\"notes\">\n");
	if (*table->method)
		html_add_element(out, "p", table->method);
	html_add_list(out, table->notes);
	html_add_list(out, caveat_legend(table));
	if (table->left_out.count)
		html_add_element(out, "p", "Left out:");
	html_add_list(out, left_out_lines(table));
	buffer_add(out, "</div>\n");
}

void html_add_table(Buffer *out, const Table *table, const Map *anchors)
{
	const HtmlWriter writer = {out, table, anchors};
	HtmlColumns columns = html_columns(table);
	HtmlSheets sheets = html_sheets(table->arena, columns);
	VEC_EACH (finding, table->findings)
		html_add_element(out, "p", *finding);
	buffer_printf(out, "<div class=\"table\"><div class=\"scroll%s\">", sheets.count > 1 ? " for-screen" : "");
	add_sheet(&writer, columns);
	buffer_add(out, "</div>\n");
	if (major_columns(table->arena, columns).count < columns.count)
		buffer_add(out, "<label class=\"all-columns\"><input type=\"checkbox\"> Show all columns</label>\n");
	if (sheets.count > 1) {
		buffer_add(out, "<div class=\"for-paper\">");
		VEC_EACH (sheet, sheets)
			add_sheet(&writer, *sheet);
		buffer_add(out, "</div>");
	}
	buffer_add(out, "</div>\n");
	add_notes(out, table);
}

void write_html_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	html_begin(out, table->print.caption ? table->print.caption : table->title);
	html_add_table(out, table, &(Map){0});
	html_end(out);
}
