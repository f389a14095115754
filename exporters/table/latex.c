/* booktabs floats. Long tables are split into several, and wide ones too. */
#include "core/present/arrange.h"
#include "core/present/left_out.h"
#include "exporters/latex_text.h"
#include "exporters/table/latex_layout.h"
#include "exporters/table/table_format.h"

enum { LINES_PER_FLOAT = 52, LINES_PER_NARROW_FLOAT = 40, MOST_LEFT_OUT_IN_NOTES = 5, FLOATS_PER_FLUSH = 12 };
static const double one_column_width = 222, note_line_width = 440;

typedef struct Writer {
	Buffer *out;
	const Table *table;
	unsigned caveats;
	NameList notes;
	size_t floats;
} Writer;

static void add_boxed(Buffer *out, const char *text, double width, const char *alignment)
{
	/* A single word that is only a little too wide is left to widen its column. */
	bool wraps = latex_can_break(text) && latex_width(text) > width + (strchr(text, ' ') ? 0 : LATEX_COLUMN_GAP + 2);
	if (wraps)
		buffer_printf(out, "\\parbox[t]{%.0fpt}{%s\\hspace{0pt}", floor(width), alignment);
	(wraps ? latex_add_breakable : latex_add)(out, text);
	if (wraps)
		buffer_add(out, "\\strut}");
}

static void add_number(Buffer *out, const Entry *entry)
{
	const char *text = entry->shown;
	/* In the narrow bold, digits keep their places. */
	if (entry->strong)
		buffer_add(out, "{\\fontseries{b}\\selectfont ");
	if (*text && strchr("+-<>", *text))
		buffer_printf(out, "$%c$", *text++);
	latex_add(out, text);
	if (entry->strong)
		buffer_add_char(out, '}');
}

static void add_entry(const Writer *writer, const Row *row, const LatexColumn *slot)
{
	Buffer *out = writer->out;
	const Column *column = &writer->table->columns.at[slot->index];
	const Entry *entry = &row->entries[slot->index];
	const char *mark = latex_entry_mark(writer->table, row, slot->index, writer->caveats);
	if (column_is_numeric(column))
		add_number(out, entry);
	else
		add_boxed(out, latex_entry_text(column, entry), slot->wraps ? slot->width : INFINITY, "\\raggedright");
	if (slot->mark_width > 0)
		buffer_printf(out, "\\makebox[%.1fpt][l]{", slot->mark_width);
	if (*mark) {
		buffer_add(out, "\\textsuperscript{");
		latex_add(out, mark);
		buffer_add_char(out, '}');
	}
	if (slot->mark_width > 0)
		buffer_add_char(out, '}');
}

static void add_headings(const Writer *writer, LatexColumns sheet)
{
	const Column *columns = writer->table->columns.at;
	Buffer line = {0}, rules = {0};
	for (size_t first = 0, end; first < sheet.count; first = end) {
		const char *heading = columns[sheet.at[first].index].heading;
		for (end = first + 1;
		     heading && end < sheet.count && text_equal(columns[sheet.at[end].index].heading, heading);)
			end++;
		if (first)
			buffer_add(&line, " & ");
		if (!heading)
			continue;
		buffer_printf(&line, "\\multicolumn{%zu}{c}{", end - first);
		add_boxed(&line, heading, latex_sheet_width((LatexColumns){sheet.at + first, end - first}) - LATEX_COLUMN_GAP,
		          "\\centering");
		buffer_add_char(&line, '}');
		buffer_printf(&rules, "\\cmidrule(lr){%zu-%zu}", first + 1, end);
	}
	if (rules.length)
		buffer_printf(writer->out, "%s \\\\\n%s\n", line.bytes, rules.bytes);
	buffer_free(&line);
	buffer_free(&rules);
}

static void add_tabular(const Writer *writer, LatexColumns sheet, const Row *rows, size_t count)
{
	Buffer *out = writer->out;
	const Table *table = writer->table;
	buffer_add(out, "\\begin{tabular}{");
	VEC_EACH (slot, sheet)
		buffer_add_char(out, column_is_numeric(&table->columns.at[slot->index]) ? 'r' : 'l');
	buffer_add(out, "}\n\\toprule\n");
	add_headings(writer, sheet);
	VEC_EACH (slot, sheet) {
		const Column *column = &table->columns.at[slot->index];
		buffer_add(out, slot == sheet.at ? "" : " & ");
		add_boxed(out, column->title, slot->width, column_is_numeric(column) ? "\\raggedleft" : "\\raggedright");
		if (slot->mark_width > 0 && latex_width(column->title) + slot->mark_width < slot->width)
			buffer_printf(out, "\\makebox[%.1fpt]{}", slot->mark_width);
	}
	buffer_add(out, " \\\\\n\\midrule\n");
	EACH (row, rows, count) {
		const Row *previous = row > rows ? row - 1 : NULL;
		size_t first = sheet.at[0].index;
		if (previous && row->is_total && !previous->is_total)
			buffer_add(out, "\\midrule\n");
		else if (row > rows + 1 && !label_repeats(table, row, previous, first) &&
		         label_repeats(table, previous, previous - 1, first))
			buffer_add(out, "\\addlinespace[2pt]\n");
		VEC_EACH (slot, sheet) {
			buffer_add(out, slot == sheet.at ? "" : " & ");
			if (!label_repeats(table, row, previous, slot->index))
				add_entry(writer, row, slot);
		}
		buffer_add(out, " \\\\\n");
	}
	buffer_add(out, "\\bottomrule\n\\end{tabular}\n");
}

static void add_notes(const Writer *writer)
{
	Buffer *out = writer->out;
	if (!writer->notes.count && !writer->caveats)
		return;
	buffer_add(out, "\\par\\smallskip\n\\begin{minipage}{\\linewidth}\\raggedright\n");
	NameList legend = caveat_legend(writer->table);
	for (size_t i = 0; i < legend.count; i++) {
		buffer_printf(out, "\\textsuperscript{%c}\\,", (char)('a' + i));
		latex_add(out, legend.at[i]);
		buffer_add_char(out, '\n');
	}
	VEC_EACH (note, writer->notes) {
		latex_add_breakable(out, *note);
		buffer_add_char(out, '\n');
	}
	buffer_add(out, "\\end{minipage}\n");
}

static void add_float(Writer *writer, LatexColumns sheet, const Row *rows, size_t count, bool narrow, bool is_first,
                      bool is_last)
{
	Buffer *out = writer->out;
	const Table *table = writer->table;
	const char *environment = narrow ? "table" : "table*";
	buffer_printf(out, "\\begin{%s}[%s]\n\\centering\n\\caption[", environment, narrow ? "htbp" : "tp");
	latex_add(out, table->title);
	buffer_add(out, "]{\\sloppy ");
	latex_add_breakable(
	    out, arena_printf(table->arena, is_first ? "%s. %s" : "%s (continued).%.0s", table->title, table->method));
	buffer_add(out, "}\n");
	if (is_first)
		buffer_printf(out, "\\label{tab:fuzzstat-%s}\n", table->name);
	buffer_printf(out, "\\smallskip\\footnotesize\n\\setlength{\\tabcolsep}{%.1fpt}\n", LATEX_COLUMN_GAP / 2);
	add_tabular(writer, sheet, rows, count);
	if (is_last)
		add_notes(writer);
	buffer_printf(out, "\\end{%s}\n", environment);
	/* LaTeX can hold only so many floats that wait for a place. */
	if (++writer->floats % FLOATS_PER_FLUSH == 0)
		buffer_add(out, "\\clearpage\n");
}

static double lines_of_row(const Table *table, LatexColumns sheet, const Row *row)
{
	double lines = 1;
	VEC_EACH (slot, sheet)
		if (slot->wraps)
			lines = fmax(lines, ceil(1.15 * latex_width(row->entries[slot->index].shown) / slot->width));
	return lines + (table->rows.at < row && !label_repeats(table, row, row - 1, sheet.at[0].index) ? 0.1 : 0);
}

static void add_sheet(Writer *writer, LatexColumns sheet, bool is_first, bool is_last)
{
	const Table *table = writer->table;
	double prose = 1.3 * latex_width(table->method), lines = 0;
	VEC_EACH (note, writer->notes)
		prose += latex_width(*note);
	prose = prose / note_line_width + __builtin_popcount(writer->caveats);
	VEC_EACH (row, table->rows)
		lines += lines_of_row(table, sheet, row);
	bool narrow = latex_sheet_width(sheet) <= one_column_width && lines + 2 * prose <= LINES_PER_NARROW_FLOAT;
	double room = fmax(LINES_PER_FLOAT - prose, 10), share = fmin(lines / ceil(lines / room) + 2, room);
	size_t start = 0;
	do {
		size_t end = start;
		for (double used = 0; end < table->rows.count && used < share; end++)
			used += lines_of_row(table, sheet, &table->rows.at[end]);
		add_float(writer, sheet, end ? table->rows.at + start : NULL, end - start, narrow, is_first && !start,
		          is_last && end == table->rows.count);
		start = end;
	} while (start < table->rows.count);
}

static void add_table(Writer *writer)
{
	LatexSheets sheets = latex_sheets(writer->table);
	VEC_EACH (sheet, sheets)
		add_sheet(writer, *sheet, sheet == sheets.at, sheet == &VEC_LAST(sheets));
}

static Table *left_out_table(const Table *source)
{
	Table *table = table_new(source->arena, arena_printf(source->arena, "%s-left-out", source->name), "Trials left out",
	                         source->alpha);
	put_left_out_rows(table, source->left_out.at, source->left_out.count);
	table->method = "The verdicts are those with all of them put back at their last value.";
	table_format(table);
	return table;
}

void write_latex_table(Buffer *out, const Table *table, TableStyle style)
{
	Writer writer = {.out = out, .table = table, .caveats = table_caveats(table)};
	bool listed_apart = table->left_out.count > MOST_LEFT_OUT_IN_NOTES;
	VEC_EACH (note, table->notes)
		VEC_PUSH(table->arena, writer.notes, *note);
	NameList left_out = listed_apart ? (NameList){0} : left_out_lines(table);
	VEC_EACH (line, left_out)
		VEC_PUSH(table->arena, writer.notes, arena_printf(table->arena, "Left out: %s", *line));
	if (listed_apart)
		VEC_PUSH(
		    table->arena, writer.notes,
		    arena_printf(table->arena, "%zu trials are left out; the next table lists them.", table->left_out.count));

	if (style.standalone)
		latex_add_preamble(out, true, false);
	buffer_add(out,
	           style.standalone ? "\\begin{document}\n" : "% Written by fuzzstat. It needs \\usepackage{booktabs}.\n");
	add_table(&writer);
	if (listed_apart)
		add_table(&(Writer){.out = out, .table = left_out_table(table), .floats = writer.floats});
	if (style.standalone)
		buffer_add(out, "\\end{document}\n");
}
