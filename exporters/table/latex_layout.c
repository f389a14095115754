#include "exporters/table/latex_layout.h"

#include "core/present/arrange.h"
#include "core/present/sentences.h"
#include "exporters/markup/latex_text.h"

static const double widest_name = 135, narrowest_name = 72, least_text = 110, boldness = 1.17;

const char *latex_entry_text(const Column *column, const Entry *entry)
{
	return column->type == COLUMN_VERDICT && !is_letter(*entry->shown) ? words_verdict(verdict_named(entry->text))
	                                                                   : entry->shown;
}

/* By its place in caveat_legend. */
static char caveat_letter(unsigned caveats_in_table, Caveat caveat)
{
	return (char)('a' + __builtin_popcount(caveats_in_table & (BIT(caveat) - 1)));
}

static bool is_folded(const Table *table, size_t column)
{
	return column && column < table->columns.count && table->columns.at[column].type == COLUMN_CAVEATS &&
	       table->columns.at[column - 1].type == COLUMN_VERDICT;
}

const char *latex_entry_mark(const Table *table, const Row *row, size_t column, unsigned caveats_in_table)
{
	if (!is_folded(table, column + 1))
		return row->entries[column].mark ? row->entries[column].mark : "";
	unsigned own = caveats_named(row->entries[column + 1].text);
	Buffer letters = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		if (own & BIT(caveat))
			buffer_add_char(&letters, caveat_letter(caveats_in_table, caveat));
	return buffer_finish(&letters, table->arena);
}

static double heading_width(const Column *column)
{
	return column->heading ? fmin(latex_width(column->heading), widest_name) : 0;
}

static size_t columns_under_heading(const Table *table, size_t index)
{
	size_t count = 0;
	VEC_EACH (column, table->columns)
		count += column->priority == ESSENTIAL && text_equal(column->heading, table->columns.at[index].heading);
	return MAX(count, 2);
}

/* The width of the other columns under its heading, without the entries that span them. */
static double width_beside(const Table *table, size_t index)
{
	double total = 0;
	for (size_t i = 0; i < table->columns.count; i++) {
		const Column *column = &table->columns.at[i];
		if (i == index || !column->heading || !text_equal(column->heading, table->columns.at[index].heading))
			continue;
		double width = fmin(latex_width(column->title), widest_name);
		VEC_EACH (row, table->rows)
			width = fmax(width, row->entries[i].spans ? 0 : latex_width(row->entries[i].shown));
		total += width + LATEX_COLUMN_GAP;
	}
	return total;
}

static LatexColumn measure(const Table *table, size_t index)
{
	const Column *column = &table->columns.at[index];
	LatexColumn measured = {index};
	if (column->type == COLUMN_SPARK || is_folded(table, index))
		return measured;
	unsigned caveats = table_caveats(table);
	VEC_EACH (row, table->rows) {
		const Entry *entry = &row->entries[index];
		double mark_width = 0.85 * latex_width(latex_entry_mark(table, row, index, caveats));
		measured.width =
		    fmax(measured.width,
		         latex_width(latex_entry_text(column, entry)) * (entry->strong && !column_is_numeric(column) ? boldness
		                                                         : entry->strong                             ? 1.04
		                                                                                                     : 1) +
		             (column_is_numeric(column) ? 0 : mark_width) - (entry->spans ? width_beside(table, index) : 0));
		measured.mark_width = column_is_numeric(column) ? fmax(measured.mark_width, mark_width) : 0;
	}
	/* A heading spans two columns or more; widen_lone_columns sees to those that do not. */
	double title_width = fmax(latex_width(column->title),
	                          (heading_width(column) - LATEX_COLUMN_GAP) / (double)columns_under_heading(table, index));
	measured.width = fmax(measured.width + measured.mark_width, fmin(title_width, widest_name)) + 1;
	return measured;
}

double latex_sheet_width(LatexColumns columns)
{
	double width = 0;
	VEC_EACH (column, columns)
		width += column->width + LATEX_COLUMN_GAP;
	return width;
}

/* The only column that is shown under a heading carries all of it. Returns whether any grew. */
static bool widen_lone_columns(const Table *table, LatexColumn *natural, double *widths)
{
	const Column *columns = table->columns.at;
	bool grew = false;
	for (size_t first = 0, end; first < table->columns.count; first = end) {
		size_t shown = 0, last = first;
		for (end = first;
		     end < table->columns.count &&
		     (end == first || (columns[first].heading && text_equal(columns[end].heading, columns[first].heading)));
		     end++)
			if (widths[end] > 0) {
				shown++;
				last = end;
			}
		double needed = heading_width(&columns[first]) + 1;
		if (shown == 1 && widths[last] < needed) {
			widths[last] = needed;
			natural[last].width = fmax(natural[last].width, needed);
			grew = true;
		}
	}
	return grew;
}

static LatexColumns choose_columns(const Table *table, double name_width, double text_width)
{
	size_t count = table->columns.count;
	LatexColumn *natural = ARENA_NEW(table->arena, LatexColumn, count);
	double *widths = ARENA_NEW(table->arena, double, count);
	for (size_t i = 0; i < count; i++) {
		const Column *column = &table->columns.at[i];
		natural[i] = measure(table, i);
		widths[i] = column_is_numeric(column)
		                ? natural[i].width
		                : fmin(natural[i].width, column->type <= COLUMN_NAME ? name_width : least_text);
	}
	double spare, wanted = 0;
	do
		spare = table_fit(table, widths, LATEX_COLUMN_GAP, text_width - LATEX_COLUMN_GAP);
	while (widen_lone_columns(table, natural, widths));
	for (size_t i = 0; i < count; i++)
		wanted += widths[i] > 0 ? natural[i].width - widths[i] : 0;
	LatexColumns columns = {0};
	for (size_t i = 0; i < count; i++) {
		if (widths[i] == 0)
			continue;
		double share = wanted > spare ? fmax(spare, 0) / fmax(wanted, 1) : 1,
		       width = widths[i] + share * (natural[i].width - widths[i]);
		VEC_PUSH(table->arena, columns,
		         (LatexColumn){i, width, natural[i].mark_width, width < natural[i].width - 0.01});
	}
	return columns;
}

LatexSheets latex_sheets(const Table *table, double text_width)
{
	LatexColumns all = choose_columns(table, fmin(widest_name, 0.4 * text_width), text_width), names = {0};
	/* Wrapping long names is better than splitting the table, where it is enough. */
	LatexColumns wrapped = latex_sheet_width(all) > text_width + 0.01
	                           ? choose_columns(table, fmin(narrowest_name, 0.3 * text_width), text_width)
	                           : all;
	if (latex_sheet_width(wrapped) <= text_width + 0.01 || text_width < 3 * widest_name)
		all = wrapped;
	LatexSheets sheets = {0};
	while (names.count + 1 < all.count && table->columns.at[all.at[names.count].index].type <= COLUMN_NAME &&
	       latex_sheet_width(names) + all.at[names.count].width < 0.6 * text_width)
		VEC_PUSH(table->arena, names, all.at[names.count]);
	/* Sheets of about equal width look better than a full one and a stub. */
	double name_width = latex_sheet_width(names), rest = latex_sheet_width(all) - name_width,
	       even = rest / ceil(rest / (text_width + 0.01 - name_width));
	for (size_t next = names.count, end; next < all.count; next = end) {
		const char *heading = table->columns.at[all.at[next].index].heading;
		end = next + 1;
		while (heading && end < all.count && text_equal(table->columns.at[all.at[end].index].heading, heading) &&
		       name_width + latex_sheet_width((LatexColumns){all.at + next, end + 1 - next}) <= text_width)
			end++;
		double width = sheets.count ? latex_sheet_width(VEC_LAST(sheets)) : 0;
		if (!sheets.count || width + latex_sheet_width((LatexColumns){all.at + next, end - next}) > text_width + 0.01 ||
		    width - name_width >= even - 0.01) {
			VEC_PUSH(table->arena, sheets, (LatexColumns){0});
			VEC_EACH (name, names)
				VEC_PUSH(table->arena, VEC_LAST(sheets), *name);
		}
		EACH (column, all.at + next, end - next)
			VEC_PUSH(table->arena, VEC_LAST(sheets), *column);
	}
	return sheets;
}
