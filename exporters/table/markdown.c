#include "exporters/markup/markdown_text.h"
#include "exporters/table/gate_comment.h"
#include "exporters/table/table_format.h"

static void add_entry(Buffer *out, const Entry *entry)
{
	const char *emphasis = entry->strong && *entry->shown ? "**" : "";
	buffer_printf(out, "| %s", emphasis);
	markdown_add(out, entry->shown);
	buffer_add(out, emphasis);
	if (entry->mark)
		buffer_printf(out, is_digit(*entry->mark) ? " (%s)" : *entry->mark == '*' ? " \\%s" : " %s", entry->mark);
	buffer_add_char(out, ' ');
}

static NameList notes_and_left_out(const Table *table)
{
	NameList lines = {0}, left_out = left_out_lines(table);
	VEC_EACH (note, table->notes)
		VEC_PUSH(table->arena, lines, *note);
	VEC_EACH (line, left_out)
		VEC_PUSH(table->arena, lines, arena_printf(table->arena, "Left out: %s", *line));
	return lines;
}

void write_markdown_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	/* A preview has no findings. */
	if (text_equal(table->name, "gate") && !table->columns_chosen && table->findings.count) {
		write_gate_comment(out, table, notes_and_left_out(table));
		return;
	}
	VEC(size_t) printed = {0};
	for (size_t i = 0; i < table->columns.count; i++)
		if (column_is_printed(table, i))
			VEC_PUSH(table->arena, printed, i);
	VEC_EACH (finding, table->findings)
		markdown_add_paragraph(out, *finding);
	VEC_EACH (i, printed)
		add_entry(out, &(Entry){.shown = column_full_title(table->arena, &table->columns.at[*i])});
	buffer_add(out, "|\n");
	VEC_EACH (i, printed)
		buffer_add(out, column_is_numeric(&table->columns.at[*i]) ? "| ---: " : "| --- ");
	buffer_add(out, "|\n");
	VEC_EACH (row, table->rows) {
		VEC_EACH (i, printed)
			add_entry(out, &row->entries[*i]);
		buffer_add(out, "|\n");
	}
	buffer_add_char(out, '\n');
	markdown_add_paragraph(out, table->method);
	markdown_add_list(out, NULL, table->notes);
	markdown_add_list(out, "Caveats:", caveat_legend(table));
	markdown_add_list(out, "Left out:", left_out_lines(table));
	buffer_cut(out, out->length - 1);
}
