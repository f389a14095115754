#include "exporters/markup/xml_text.h"
#include "exporters/pack.h"
#include "importers/format/crash_table.h"
#include "importers/format/format.h"
#include "importers/grid/fields.h"
#include "importers/grid/where.h"
#include "importers/grid/xlsx.h"
#include "workspace/disguise/excerpt.h"

#define SPREADSHEET "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
#define RELATION "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define PACKAGE_SCHEMA "http://schemas.openxmlformats.org/package/2006/"

enum { MOST_ROWS_ABOVE_HEADER = 20 };

/* Which rows and columns of a grid go. */
typedef struct Cuts {
	bool *rows, *columns;
	int binary_column; /* of base64, which is no text; -1 for none */
} Cuts;

static bool is_among(const Map *names, Span cell)
{
	return map_find(names, span_after(cell, span_starts(cell, "'")));
}

/* A name in a row without results heads a column, and any empty cells beside it. */
static void cut_names(const Excerpt *excerpt, const Grid *grid, size_t row, size_t columns, Cuts *cuts)
{
	size_t unwanted = 0, wanted = 0, numbers = 0;
	for (int i = 0; (size_t)i < grid_width(grid, row); i++) {
		Span cell = grid_cell(grid, row, i);
		unwanted += is_among(&excerpt->unwanted, cell);
		wanted += is_among(&excerpt->wanted, cell);
		numbers += cell.length && is_digit(*cell.at);
	}
	cuts->rows[row] |= unwanted && (numbers || !wanted || row > MOST_ROWS_ABOVE_HEADER);
	bool under = false;
	for (int i = 0; unwanted && !cuts->rows[row] && (size_t)i < columns; i++) {
		Span cell = grid_cell(grid, row, i);
		under = cell.length ? is_among(&excerpt->unwanted, cell) : under;
		cuts->columns[i] |= under;
	}
}

static Cuts cuts_of(Arena *arena, const Excerpt *excerpt, const Grid *grid)
{
	size_t columns = 1;
	for (size_t row = 0; row < grid->rows.count; row++)
		columns = MAX(columns, grid_width(grid, row));
	Cuts cuts = {ARENA_NEW(arena, bool, grid->rows.count), ARENA_NEW(arena, bool, columns), -1};
	ConditionList conditions = {0};
	for (size_t row = 0; row < grid->rows.count; row++) {
		VEC_EACH (condition, conditions)
			cuts.rows[row] |= !condition_admits(arena, condition, grid_cell(grid, row, condition->column));
		if (!conditions.count && excerpt->drops_rows && row < MOST_ROWS_ABOVE_HEADER)
			conditions = conditions_for(arena, excerpt->settings, grid_names(arena, grid, row));
		if (!row)
			cuts.binary_column = (int)names_find(grid_names(arena, grid, row), crash_column_names[CRASH_BYTES]);
		cut_names(excerpt, grid, row, columns, &cuts);
	}
	return cuts;
}

static Span cell_text(const Excerpt *excerpt, Buffer *text, const Grid *grid, const Cuts *cuts, size_t row, int column)
{
	if (column == cuts->binary_column)
		return grid_cell(grid, row, column);
	buffer_cut(text, 0);
	disguise_add(excerpt->disguise, text, grid_cell(grid, row, column));
	return span_of_buffer(text);
}

static void add_field(Buffer *out, Span cell, char delimiter)
{
	bool is_quoted = memchr(cell.at, delimiter, cell.length) || span_find(cell, "\"") || span_find(cell, "\n");
	buffer_add(out, is_quoted ? "\"" : "");
	EACH (byte, cell.at, cell.length) {
		if (*byte == '"')
			buffer_add_char(out, '"');
		buffer_add_char(out, *byte);
	}
	buffer_add(out, is_quoted ? "\"" : "");
}

static void take_row(void *grid, Parse *parse, Cells cells)
{
	grid_add_row(grid, parse, cells, parse->line);
}

void excerpt_table(const Excerpt *excerpt, Buffer *out, Span text)
{
	Arena arena = {0};
	Grid grid = {0};
	Sheet sheet = {0};
	Parse parse = {.settings = excerpt->settings};
	Buffer cell = {0};
	char delimiter = sheet_likeliest_delimiter((Span){text.at, MIN(text.length, HEAD_BYTES)}, &(bool){false});
	delimiter = (char)(delimiter ? delimiter : ',');
	const char *last = memrchr(text.at, '\n', text.length);
	size_t whole = last ? (size_t)(last - text.at) + 1 : 0;
	sheet_open(&sheet, &parse, delimiter, take_row, &grid);
	sheet_feed(&sheet, &parse, (Span){text.at, whole});
	sheet_finish(&sheet, &parse, span_after(text, whole));
	sheet_release(&sheet);
	Cuts cuts = cuts_of(&arena, excerpt, &grid);
	for (size_t row = 0; row < grid.rows.count; row++) {
		/* An empty line may part two tables. */
		if (row && grid.rows.at[row].line > grid.rows.at[row - 1].line + 1)
			buffer_add_char(out, '\n');
		for (int i = 0, written = 0; !cuts.rows[row] && (size_t)i < grid_width(&grid, row); i++) {
			if (cuts.columns[i])
				continue;
			if (written++)
				buffer_add_char(out, delimiter);
			add_field(out, cell_text(excerpt, &cell, &grid, &cuts, row, i), delimiter);
		}
		buffer_add(out, cuts.rows[row] ? "" : "\n");
	}
	buffer_free(&cell);
	grid_free(&grid);
	arena_free(&arena);
}

static void add_part(Pack *pack, const char *name, Buffer *text)
{
	Span content = span_of_buffer(text);
	pack_add(pack, name, &content, NULL);
	buffer_free(text);
}

static void add_sheet(Arena *arena, const Excerpt *excerpt, Buffer *out, const Grid *grid)
{
	Cuts cuts = cuts_of(arena, excerpt, grid);
	Buffer cell = {0};
	size_t gone = 0;
	buffer_add(out, "<worksheet xmlns=\"" SPREADSHEET "\"><sheetData>");
	for (size_t row = 0; row < grid->rows.count; row++) {
		gone += cuts.rows[row];
		if (cuts.rows[row])
			continue;
		buffer_printf(out, "<row r=\"%zu\">", MAX(grid->rows.at[row].line, row + 1) - gone);
		for (int i = 0; (size_t)i < grid_width(grid, row); i++) {
			if (cuts.columns[i])
				continue;
			Span text = cell_text(excerpt, &cell, grid, &cuts, row, i);
			bool is_number = known(field_number(text, '.')) && !text.at[strspn(text.at, "0123456789.eE+-")];
			buffer_add(out, is_number ? "<c><v>" : "<c t=\"inlineStr\"><is><t>");
			xml_add(out, text.at);
			buffer_add(out, is_number ? "</v></c>" : "</t></is></c>");
		}
		buffer_add(out, "</row>");
	}
	buffer_add(out, "</sheetData></worksheet>");
	buffer_free(&cell);
}

/* With the cells alone: a workbook also names its author and its folder. */
bool excerpt_workbook(const Excerpt *excerpt, Buffer *out, Span bytes)
{
	if (!span_starts(bytes, "PK\3\4"))
		return false;
	Arena arena = {0};
	Parse parse = {.settings = excerpt->settings};
	WorksheetList sheets = xlsx_read(&arena, &parse, bytes);
	Pack *pack = pack_new("book.xlsx", out);
	Buffer types = {0}, book = {0}, relations = {0}, top = {0};
	buffer_add(&types,
	           "<Types xmlns=\"" PACKAGE_SCHEMA "content-types\"><Default Extension=\"rels\" "
	           "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
	           "<Default Extension=\"xml\" "
	           "ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml\"/>"
	           "<Override PartName=\"/xl/workbook.xml\" "
	           "ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml\"/></Types>");
	add_part(pack, "[Content_Types].xml", &types);
	buffer_add(&top,
	           "<Relationships xmlns=\"" PACKAGE_SCHEMA "relationships\"><Relationship Id=\"book\" Type=\"" RELATION
	           "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>");
	add_part(pack, "_rels/.rels", &top);
	buffer_add(&book, "<workbook xmlns=\"" SPREADSHEET "\" xmlns:r=\"" RELATION "\"><sheets>");
	buffer_add(&relations, "<Relationships xmlns=\"" PACKAGE_SCHEMA "relationships\">");
	size_t count = 0;
	VEC_EACH (sheet, sheets) {
		if (!sheet->is_hidden && !map_get(&excerpt->unwanted, sheet->name) &&
		    names_find(excerpt->ignored_sheets, sheet->name) < 0) {
			Buffer cells = {0};
			add_sheet(&arena, excerpt, &cells, &sheet->grid);
			add_part(pack, arena_printf(&arena, "xl/worksheets/sheet%zu.xml", ++count), &cells);
			buffer_printf(&book, "<sheet sheetId=\"%zu\" r:id=\"rId%zu\" name=\"", count, count);
			xml_add(&book, disguised(excerpt->disguise, sheet->name));
			buffer_add(&book, "\"/>");
			buffer_printf(&relations,
			              "<Relationship Id=\"rId%zu\" Type=\"" RELATION
			              "/worksheet\" Target=\"worksheets/sheet%zu.xml\"/>",
			              count, count);
		}
		grid_free(&sheet->grid);
	}
	buffer_add(&book, "</sheets></workbook>");
	buffer_add(&relations, "</Relationships>");
	add_part(pack, "xl/workbook.xml", &book);
	add_part(pack, "xl/_rels/workbook.xml.rels", &relations);
	pack_finish(pack, NULL);
	arena_free(&arena);
	return true;
}
