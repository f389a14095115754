/* booktabs floats, or a bare tabular, as latex_plan lays them out. */
#include "config.h"

#include "exporters/table/latex.h"

#include "core/present/arrange.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/paper.h"
#include "exporters/markup/standalone.h"
#include "exporters/table/latex_notes.h"
#include "exporters/table/latex_plan.h"
#include "exporters/table/table_format.h"

enum { FLOATS_PER_FLUSH = 12 };

typedef struct LatexWriter {
	Buffer *out;
	const Table *table;
	unsigned caveats;
	LatexNotes notes;
	size_t floats;
	LatexPlan plan;
} LatexWriter;

static void add_boxed(const LatexWriter *writer, Buffer *out, const char *text, double width, const char *alignment)
{
	bool wraps = latex_width(text) > width + 0.01;
	if (wraps)
		buffer_printf(out, "\\parbox[t]{%.0fpt}{%s\\hspace{0pt}", floor(width * writer->plan.scale), alignment);
	const char *macro = NULL;
	VEC_EACH (named, writer->table->print.macros)
		macro = strstr(text, named->name) ? named->macro : macro;
	if (macro)
		latex_add_named(out, text, writer->table->print.macros);
	else if (wraps)
		latex_add_narrow(out, text, width);
	else
		latex_add(out, text);
	if (wraps)
		buffer_add(out, "\\strut}");
}

static void add_number(Buffer *out, const Entry *entry)
{
	const char *text = entry->shown;
	/* In the narrow bold, digits keep their places. */
	if (entry->strong)
		buffer_add(out, "{\\fontseries{b}\\selectfont ");
	for (size_t length; *text; text += length) {
		bool is_sign = strchr("+-<>", *text);
		length = is_sign ? 1 : strcspn(text, "+-<>");
		char *part = memory_string(text);
		part[length] = 0;
		if (is_sign)
			buffer_printf(out, "$%s$", part);
		else
			latex_add(out, part);
		free(part);
	}
	if (entry->strong)
		buffer_add_char(out, '}');
}

static void add_entry(const LatexWriter *writer, const Row *row, const LatexColumn *slot)
{
	Buffer *out = writer->out;
	const Column *column = &writer->table->columns.at[slot->index];
	const Entry *entry = &row->entries[slot->index];
	const char *mark = latex_entry_mark(writer->table, row, slot->index, writer->caveats);
	if (column_is_numeric(column))
		add_number(out, entry);
	else
		add_boxed(writer, out, latex_entry_text(column, entry), slot->wraps ? slot->width : INFINITY, "\\raggedright");
	if (slot->mark_width > 0)
		buffer_printf(out, "\\makebox[%.1fpt][l]{", slot->mark_width * writer->plan.scale);
	if (*mark) {
		buffer_add(out, "\\textsuperscript{");
		latex_add(out, mark);
		buffer_add_char(out, '}');
	}
	if (slot->mark_width > 0)
		buffer_add_char(out, '}');
}

static void add_headings(const LatexWriter *writer, LatexColumns sheet)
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
		add_boxed(writer, &line, heading,
		          latex_sheet_width((LatexColumns){sheet.at + first, end - first}) - LATEX_COLUMN_GAP, "\\centering");
		buffer_add_char(&line, '}');
		buffer_printf(&rules, "\\cmidrule(lr){%zu-%zu}", first + 1, end);
	}
	if (rules.length)
		buffer_printf(writer->out, "%s \\\\\n%s\n", line.bytes, rules.bytes);
	buffer_free(&line);
	buffer_free(&rules);
}

static void add_row(const LatexWriter *writer, LatexColumns sheet, const Row *row, const Row *previous)
{
	const Table *table = writer->table;
	for (size_t first = 0, end; first < sheet.count; first = end) {
		const char *heading = table->columns.at[sheet.at[first].index].heading;
		for (end = first + 1;
		     heading && end < sheet.count && text_equal(table->columns.at[sheet.at[end].index].heading, heading);)
			end++;
		if (!row->entries[sheet.at[end - 1].index].spans)
			end = first + 1;
		buffer_add(writer->out, first ? " & " : "");
		if (end > first + 1)
			buffer_printf(writer->out, "\\multicolumn{%zu}{r%s}{", end - first, end == sheet.count ? "@{}" : "");
		if (!label_repeats(table, row, previous, sheet.at[end - 1].index))
			add_entry(writer, row, &sheet.at[end - 1]);
		buffer_add(writer->out, end > first + 1 ? "}" : "");
	}
	buffer_add(writer->out, " \\\\\n");
}

static void add_tabular(const LatexWriter *writer, LatexColumns sheet, const Row *rows, size_t count)
{
	Buffer *out = writer->out;
	const Table *table = writer->table;
	buffer_add(out, "\\begin{tabular}[t]{@{}");
	VEC_EACH (slot, sheet)
		buffer_add_char(out, column_is_numeric(&table->columns.at[slot->index]) ? 'r' : 'l');
	buffer_add(out, "@{}}\n\\toprule\n");
	add_headings(writer, sheet);
	VEC_EACH (slot, sheet) {
		const Column *column = &table->columns.at[slot->index];
		buffer_add(out, slot == sheet.at ? "" : " & ");
		add_boxed(writer, out, column->title, slot->width,
		          column_is_numeric(column) ? "\\raggedleft" : "\\raggedright");
		if (slot->mark_width > 0 && latex_width(column->title) + slot->mark_width < slot->width)
			buffer_printf(out, "\\makebox[%.1fpt]{}", slot->mark_width * writer->plan.scale);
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
		add_row(writer, sheet, row, previous);
	}
	buffer_add(out, "\\bottomrule\n\\end{tabular}%\n");
}

static void add_notes(const LatexWriter *writer)
{
	Buffer *out = writer->out;
	const Print *print = &writer->table->print;
	double size = paper_of(print)->type_size - 1;
	buffer_printf(out, "\\par\\smallskip\n\\begin{minipage}{%s}\\raggedright\\fontsize{%g}{%g}\\selectfont\n",
	              print->width == WIDTH_GIVEN || writer->plan.notes_width < 0.9 * writer->plan.width
	                  ? arena_printf(writer->table->arena, "%.1fpt", writer->plan.notes_width)
	                  : "\\linewidth",
	              size, size + 1);
	VEC_EACH (note, writer->notes.printed) {
		if (note->letter)
			buffer_printf(out, "\\textsuperscript{%c}\\,", note->letter);
		latex_add_named(out, note->text, print->macros);
		buffer_add_char(out, '\n');
	}
	buffer_add(out, "\\end{minipage}\n");
}

/* Widths are estimates, and an author's macro may be wider than its name. Under --paper, graphicx sees to the rest. */
static bool is_guarded(const Table *table)
{
	return table->print.paper != PAPER_ARTICLE && !table->print.bare;
}

static void add_pieces(const LatexWriter *writer, LatexFloat pieces)
{
	Buffer *out = writer->out;
	const Table *table = writer->table;
	buffer_printf(out, "\\fontsize{%g}{%g}\\selectfont\\setlength{\\tabcolsep}{%.2fpt}%%\n", writer->plan.type_size,
	              writer->plan.type_size + 1, writer->plan.column_gap / 2);
	VEC_EACH (piece, pieces) {
		if (piece > pieces.at)
			buffer_add(out, piece->beside ? "\\hspace{14pt}%\n" : "\\par\\medskip\\noindent\n");
		if (is_guarded(table) && !piece->beside)
			buffer_add(out, "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n");
		add_tabular(writer, piece->sheet, piece->row_count ? table->rows.at + piece->first_row : NULL,
		            piece->row_count);
		if (is_guarded(table) && (piece == &VEC_LAST(pieces) || !piece[1].beside))
			buffer_add(out, "}%\n");
	}
}

static void add_float(LatexWriter *writer, LatexFloat pieces, bool is_first, bool is_last)
{
	Buffer *out = writer->out;
	const Table *table = writer->table;
	bool spans = paper_spans_columns(paper_of(&table->print), writer->plan.width);
	const char *environment = spans ? "table*" : "table";
	buffer_printf(out, "\\begin{%s}[%s]\n\\centering\n", environment, spans ? "!tp" : "!htbp");
	latex_provide_macros(out, table->print.macros);
	buffer_add(out, is_first ? "\\caption[" : "\\addtocounter{table}{-1}\\caption[");
	latex_add(out, table->name);
	buffer_add(out, "]{");
	latex_add_named(out, writer->notes.caption, table->print.macros);
	buffer_add(out, is_first ? "}\n" : " (Continued.)}\n");
	if (is_first)
		latex_add_label(out, &table->print, "tab", table->name);
	add_pieces(writer, pieces);
	if (is_last)
		add_notes(writer);
	buffer_printf(out, "\\end{%s}\n", environment);
	/* LaTeX can hold only so many floats that wait for a place. */
	if (++writer->floats % FLOATS_PER_FLUSH == 0)
		buffer_add(out, "\\clearpage\n");
}

static void add_comments(Buffer *out, const char *title, NameList lines)
{
	if (lines.count && title)
		buffer_printf(out, "%% %s\n", title);
	VEC_EACH (line, lines)
		buffer_printf(out, "%% %s\n", *line);
}

/* Its words are comments, for the author's own caption. */
static void add_bare(const LatexWriter *writer)
{
	const Table *table = writer->table;
	add_comments(writer->out, NULL, caveat_legend(table));
	buffer_printf(writer->out, "%% %s\n", table->method);
	add_comments(writer->out, NULL, table->notes);
	buffer_add(writer->out, "{%\n");
	latex_provide_macros(writer->out, table->print.macros);
	VEC_EACH (pieces, writer->plan.floats)
		add_pieces(writer, *pieces);
	buffer_add(writer->out, "}%\n");
}

/* Returns the words that had no room. */
static NameList add_table(Buffer *out, const Table *table, bool standalone)
{
	LatexWriter writer = {
	    .out = out, .table = table, .caveats = table_caveats(table), .notes = latex_notes(table, INFINITY)};
	latex_begin(out, &table->print, is_guarded(table) ? "booktabs,graphicx" : "booktabs", standalone);
	writer.plan = latex_plan(table, writer.notes.caption);
	if (table->print.bare) {
		add_bare(&writer);
		return (NameList){0};
	}
	writer.notes = latex_notes(table, writer.plan.notes_width);
	if (writer.notes.unprinted.count) {
		writer.plan.notes_width = writer.plan.width;
		writer.notes = latex_notes(table, writer.plan.width);
	}
	VEC_EACH (pieces, writer.plan.floats)
		add_float(&writer, *pieces, pieces == writer.plan.floats.at, pieces == &VEC_LAST(writer.plan.floats));
	add_comments(out, "For your text, since the notes have no room for these in full:", writer.notes.unprinted);
	return writer.notes.unprinted;
}

NameList latex_add_report_table(Buffer *out, const Table *table)
{
	return add_table(out, table, false);
}

void write_latex_table(Buffer *out, const Table *table, TableStyle style)
{
	add_table(out, table, style.standalone);
	add_comments(out, "Left out, for your methods:", left_out_lines(table));
	latex_end(out, style.standalone);
}
