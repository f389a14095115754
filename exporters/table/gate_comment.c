#include "exporters/table/gate_comment.h"

#include "core/present/arrange.h"
#include "exporters/markup/markdown_text.h"

enum {
	MOST_ROWS_IN_VIEW = 20,
	/* GitHub takes 65,536 characters. A job may add some of its own. */
	MOST_BYTES = 60000,
	MOST_BYTES_OF_WORDS = 8000,
	LONGEST_TEXT = 1500,
};

typedef struct Comment {
	const Table *table;
	VEC(const Column *) columns;
} Comment;

typedef VEC(const Row *) RowList;

/* A name may be of any length. */
static void add_text(Buffer *out, Arena *arena, const char *text)
{
	size_t length = strnlen(text, LONGEST_TEXT);
	while (length && ((unsigned char)text[length] & 0xc0) == 0x80)
		length--;
	markdown_add(out, arena_span(arena, text, length));
	buffer_add(out, text[length] ? "…" : "");
}

/* The interval's two ends share a cell. */
static bool starts_interval(const Column *column)
{
	return text_equal(column->key, "change_low_pct");
}

static void add_row(Buffer *out, const Comment *comment, const Row *row)
{
	const Table *table = comment->table;
	VEC_EACH (column, comment->columns) {
		const Entry *entry = &row->entries[*column - table->columns.at];
		buffer_add(out, entry->strong ? "| **" : "| ");
		add_text(out, table->arena, entry->shown);
		if (starts_interval(*column) && *entry->shown)
			buffer_printf(out, " to %s", entry[1].shown);
		buffer_add(out, entry->strong ? "** " : " ");
	}
	buffer_add(out, "|\n");
}

/* As many as leave the text within `most_bytes`. */
static void add_rows(Buffer *out, const Comment *comment, RowList rows, size_t most_bytes)
{
	VEC_EACH (column, comment->columns)
		buffer_printf(out, "| %s ", starts_interval(*column) ? (*column)->heading : (*column)->title);
	buffer_add(out, "|\n");
	VEC_EACH (column, comment->columns)
		buffer_add(out, column_is_numeric(*column) ? "| ---: " : "| --- ");
	buffer_add(out, "|\n");
	for (size_t i = 0; i < rows.count; i++) {
		size_t before = out->length;
		add_row(out, comment, rows.at[i]);
		if (out->length <= most_bytes)
			continue;
		buffer_cut(out, before);
		buffer_printf(out, "\nA comment has no room for the last %zu; the gate's CSV has every row.\n", rows.count - i);
		break;
	}
	buffer_add_char(out, '\n');
}

/* From 0 for a failure, to 4 for a pass of which there is nothing to say. */
static int calmness(const Table *table, const Row *row)
{
	if (row->claim->ruling != RULING_PASS)
		return text_equal(row_entry(table, row, "watch_only")->text, "yes") ? 2 : row->claim->ruling != RULING_FAIL;
	return row->claim->verdict == VERDICT_WORSE || row->claim->caveats & BIT(CAVEAT_SLOWER) ? 3 : 4;
}

/* Where some must be folded away, those that matter come first. */
static RowList rows_in_order(const Table *table)
{
	enum { CALMEST = 4 };
	RowList rows = {0};
	for (int level = 0; level <= CALMEST; level++)
		VEC_EACH (row, table->rows)
			if ((table->rows.count > MOST_ROWS_IN_VIEW ? calmness(table, row) : 0) == level)
				VEC_PUSH(table->arena, rows, row);
	return rows;
}

static void add_paragraphs(Buffer *out, Arena *arena, const char *const *texts, size_t count)
{
	size_t start = out->length;
	for (size_t i = 0; i < count; i++) {
		size_t before = out->length;
		add_text(out, arena, texts[i]);
		buffer_add(out, "\n\n");
		if (out->length - start <= MOST_BYTES_OF_WORDS)
			continue;
		buffer_cut(out, before);
		buffer_printf(out, "The gate's JSON has %zu more such lines.\n\n", count - i);
		break;
	}
}

static void add_fold(Buffer *out, const Comment *comment, RowList rows, size_t most_bytes)
{
	size_t counts[RULING_FAIL + 1] = {0};
	VEC_EACH (row, rows)
		counts[(*row)->claim->ruling]++;
	buffer_printf(out, "<details><summary>%zu more row%s", rows.count, plural(rows.count));
	const char *separator = ":";
	for (Ruling ruling = RULING_FAIL; ruling >= RULING_PASS; ruling--)
		if (counts[ruling]) {
			buffer_printf(out, "%s %zu %s", separator, counts[ruling], ruling_name(ruling));
			separator = ",";
		}
	buffer_add(out, "</summary>\n\n");
	add_rows(out, comment, rows, most_bytes);
	buffer_add(out, "</details>\n\n");
}

void write_gate_comment(Buffer *out, const Table *table, NameList folded)
{
	Arena *arena = table->arena;
	Comment comment = {table};
	for (size_t i = 0; i < table->columns.count; i++) {
		const Column *column = &table->columns.at[i];
		if (column->priority != DATA_ONLY && !column_is_empty(table, i) && !(i && starts_interval(column - 1)))
			VEC_PUSH(arena, comment.columns, column);
	}
	Buffer end = {0};
	add_paragraphs(&end, arena, table->findings.at + 1, table->findings.count - 1);
	buffer_add(&end, "<details><summary>Method</summary>\n\n");
	add_paragraphs(&end, arena, &table->method, 1);
	add_paragraphs(&end, arena, folded.at, folded.count);
	buffer_add(&end, "</details>\n");

	size_t most_bytes = out->length + MOST_BYTES - end.length;
	RowList rows = rows_in_order(table);
	size_t in_view = MIN(rows.count, MOST_ROWS_IN_VIEW);
	buffer_printf(out, "### Fuzzing gate: %s\n\n", table->status);
	add_paragraphs(out, arena, table->findings.at, 1);
	if (in_view)
		add_rows(out, &comment, (RowList){rows.at, in_view}, most_bytes);
	if (rows.count > in_view)
		add_fold(out, &comment, (RowList){rows.at + in_view, rows.count - in_view}, most_bytes);
	buffer_append(out, end.bytes, end.length);
	buffer_free(&end);
}
