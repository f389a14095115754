/* booktabs floats, or a bare tabular, as latex_plan lays them out. */
#include "config.h"

#include "core/present/arrange.h"
#include "core/present/left_out.h"
#include "core/present/method.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/paper.h"
#include "exporters/markup/standalone.h"
#include "exporters/table/latex_plan.h"
#include "exporters/table/table_format.h"

enum { MOST_LEFT_OUT_IN_NOTES = 5, FLOATS_PER_FLUSH = 12 };

typedef struct LatexWriter {
	Buffer *out;
	const Table *table;
	unsigned caveats;
	NameList notes;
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
	VEC_EACH (note, writer->notes) {
		latex_add_named(out, *note, print->macros);
		buffer_add_char(out, '\n');
	}
	NameList legend = caveat_legend(writer->table);
	for (size_t i = 0; i < legend.count; i++) {
		buffer_printf(out, "\\textsuperscript{%c}\\,", (char)('a' + i));
		latex_add(out, legend.at[i]);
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

static const char *caption_of(const Table *table)
{
	return table->print.caption ? table->print.caption : arena_printf(table->arena, "%s.", table->title);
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
	latex_add_named(out, caption_of(table), table->print.macros);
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

/* Its words are comments, for the author's own caption. */
static void add_bare(const LatexWriter *writer, NameList words)
{
	VEC_EACH (sentence, words)
		buffer_printf(writer->out, "%% %s\n", *sentence);
	buffer_add(writer->out, "{%\n");
	latex_provide_macros(writer->out, writer->table->print.macros);
	VEC_EACH (pieces, writer->plan.floats)
		add_pieces(writer, *pieces);
	buffer_add(writer->out, "}%\n");
}

static void add_table(LatexWriter *writer)
{
	const Table *table = writer->table;
	NameList words = caveat_legend(table);
	VEC_EACH (note, writer->notes)
		VEC_PUSH(table->arena, words, *note);
	writer->plan = latex_plan(table, caption_of(table), names_join(table->arena, words, " "));
	if (table->print.bare) {
		add_bare(writer, words);
		return;
	}
	VEC_EACH (pieces, writer->plan.floats)
		add_float(writer, *pieces, pieces == writer->plan.floats.at, pieces == &VEC_LAST(writer->plan.floats));
}

static Table *left_out_table(const Table *source)
{
	Table *table = table_new(source->arena, arena_printf(source->arena, "%s-left-out", source->name), "Trials left out",
	                         source->alpha);
	table->print = (Print){.paper = source->print.paper, .macros = source->print.macros};
	if (source->print.label)
		table->print.label = arena_printf(source->arena, "%s-left-out", source->print.label);
	put_left_out_rows(table, source->left_out.at, source->left_out.count);
	table->method = "The verdicts are those with all of them put back at their last value.";
	table_format(table);
	return table;
}

void write_latex_table(Buffer *out, const Table *table, TableStyle style)
{
	LatexWriter writer = {.out = out, .table = table, .caveats = table_caveats(table)};
	bool listed_apart = table->left_out.count > MOST_LEFT_OUT_IN_NOTES && !table->print.bare;
	/* The method may begin with the title, which the caption has. */
	bool repeats = !table->print.caption && !table->print.bare &&
	               text_starts(table->method, arena_printf(table->arena, "%s, ", table->title));
	VEC_PUSH(table->arena, writer.notes,
	         repeats ? words_capital(table->arena, table->method + strlen(table->title) + 2) : table->method);
	VEC_EACH (note, table->notes)
		VEC_PUSH(table->arena, writer.notes, *note);
	NameList left_out = listed_apart ? (NameList){0} : left_out_lines(table);
	VEC_EACH (line, left_out)
		VEC_PUSH(table->arena, writer.notes, arena_printf(table->arena, "Left out: %s", *line));
	if (listed_apart)
		VEC_PUSH(
		    table->arena, writer.notes,
		    arena_printf(table->arena, "%zu trials are left out; the next table lists them.", table->left_out.count));

	latex_begin(out, &table->print, is_guarded(table) ? "booktabs,graphicx" : "booktabs", style.standalone);
	add_table(&writer);
	if (listed_apart) {
		LatexWriter apart = {.out = out, .table = left_out_table(table), .floats = writer.floats};
		VEC_PUSH(table->arena, apart.notes, apart.table->method);
		add_table(&apart);
	}
	latex_end(out, style.standalone);
}
