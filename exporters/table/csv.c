#include "exporters/table/csv.h"

#include "exporters/table/table_format.h"

#include <csv.h>

void csv_add_text(Buffer *out, const char *text)
{
	size_t start = out->length;
	/* A spreadsheet would take these for the start of a formula. */
	if (*text && strchr("=+-@", *text))
		buffer_add_char(out, '\'');
	buffer_add(out, text);
	if (!strpbrk(text, ",\"\n") && *text != ' ' && !text_ends(text, " "))
		return;
	size_t length = csv_write(NULL, 0, out->bytes + start, out->length - start);
	char *quoted = NEW(char, length);
	csv_write(quoted, length, out->bytes + start, out->length - start);
	buffer_cut(out, start);
	buffer_append(out, quoted, length);
	free(quoted);
}

/* The header when `row` is NULL. */
static void add_line(Buffer *out, const Table *table, const Row *row)
{
	bool first = true;
	for (size_t i = 0; i < table->columns.count; i++) {
		const Column *column = &table->columns.at[i];
		if (column->type == COLUMN_SPARK)
			continue;
		if (!first)
			buffer_add_char(out, ',');
		first = false;
		if (row && column_is_numeric(column))
			buffer_add(out, number_exact(table->arena, row->entries[i].number));
		else
			csv_add_text(out, row ? row->entries[i].text : column->key);
	}
	buffer_add_char(out, '\n');
}

void write_csv_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	add_line(out, table, NULL);
	VEC_EACH (row, table->rows)
		add_line(out, table, row);
}
