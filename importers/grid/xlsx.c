#include "importers/grid/xlsx.h"

#include "core/base/map.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"
#include "importers/source/libarchive_glue.h"

#include <expat.h>

enum { MOST_PART_BYTES = 512 << 20, MOST_SHEET_COLUMNS = 16384 };

typedef struct Workbook {
	Arena *arena;
	Parse *parse;
	Map parts; /* a Buffer for each name in the zip */
	size_t part_bytes;
	WorksheetList sheets;
	NameList relations; /* of each sheet */
	Map targets;        /* by relation */
	NameList strings;
	Map time_formats; /* by number */
	VEC(bool) style_is_time;

	Buffer text;
	bool collecting, in_cell_styles, in_phonetic, in_formula;
	Worksheet *sheet;
	Arena row_arena;
	VEC(Span) cells;
	size_t row, column;
	char type;
	bool is_time, borrows;
	Map borrowing_formulas; /* shared ones, by number */
	const char *shared_formula;
} Workbook;

/* Some writers give every name a prefix. */
static bool is_named(const char *name, const char *wanted)
{
	return text_equal(strchr(name, ':') ? strchr(name, ':') + 1 : name, wanted);
}

static const char *attribute(const char **attributes, const char *name)
{
	for (; *attributes; attributes += 2)
		if (is_named(attributes[0], name))
			return attributes[1];
	return "";
}

static bool is_time_code(const char *code)
{
	return strstr(code, "yy") || strstr(code, "h:m") || strstr(code, "h]:m") || strstr(code, "m:s");
}

static void start_cell(Workbook *book, const char **attributes)
{
	size_t column = 0, style = strtoul(attribute(attributes, "s"), NULL, 10);
	for (const char *letter = attribute(attributes, "r"); is_letter(*letter) && column <= MOST_SHEET_COLUMNS; letter++)
		column = column * 26 + (size_t)(to_lower(*letter) - 'a') + 1;
	book->column = column ? column - 1 : book->cells.count;
	const char *type = attribute(attributes, "t");
	book->type = (char)(text_equal(type, "str") ? 'i' : *type ? *type : 'n');
	book->is_time = style < book->style_is_time.count && book->style_is_time.at[style];
	book->borrows = false;
	buffer_cut(&book->text, 0);
}

static void start_element(void *context, const char *name, const char **attributes)
{
	Workbook *book = context;
	Arena *arena = book->arena;
	if (is_named(name, "c")) {
		start_cell(book, attributes);
	} else if (is_named(name, "v") || is_named(name, "t")) {
		book->collecting = !book->in_phonetic;
	} else if (is_named(name, "f")) {
		book->in_formula = true;
		book->shared_formula = arena_string(&book->row_arena, attribute(attributes, "si"));
		book->borrows = *book->shared_formula && map_get(&book->borrowing_formulas, book->shared_formula);
	} else if (is_named(name, "row")) {
		book->row = *attribute(attributes, "r") ? strtoul(attribute(attributes, "r"), NULL, 10) : book->row + 1;
	} else if (is_named(name, "si")) {
		buffer_cut(&book->text, 0);
	} else if (is_named(name, "sheet") && !book->sheet) {
		VEC_PUSH(arena, book->sheets, (Worksheet){arena_string(arena, attribute(attributes, "name"))});
		VEC_PUSH(arena, book->relations, arena_string(arena, attribute(attributes, "id")));
	} else if (is_named(name, "Relationship")) {
		map_put(&book->targets, attribute(attributes, "Id"), arena_string(arena, attribute(attributes, "Target")));
	} else if (is_named(name, "numFmt") && is_time_code(attribute(attributes, "formatCode"))) {
		map_add(&book->time_formats, attribute(attributes, "numFmtId"));
	} else if (is_named(name, "xf") && book->in_cell_styles) {
		const char *format = attribute(attributes, "numFmtId");
		VEC_PUSH(arena, book->style_is_time,
		         map_get(&book->time_formats, format) || text_among(format, "14 15 16 17 18 19 20 21 22 45 46 47"));
	}
	book->in_cell_styles |= is_named(name, "cellXfs");
	book->in_phonetic |= is_named(name, "rPh");
}

static void take_text(void *context, const char *text, int length)
{
	Workbook *book = context;
	if (book->collecting)
		buffer_append(&book->text, text, (size_t)length);
	if (book->in_formula && memchr(text, '!', (size_t)length)) {
		book->borrows = true;
		if (*book->shared_formula)
			map_add(&book->borrowing_formulas, book->shared_formula);
	}
}

/* A time is a number of days. */
static const char *cell_text(Workbook *book)
{
	const char *text = buffer_text(&book->text);
	double number = strtod(text, NULL);
	if (book->type == 's')
		return *text && number >= 0 && number < (double)book->strings.count ? book->strings.at[(size_t)number] : "";
	if (book->type != 'n' || !*text)
		return book->type == 'e' ? "n/a" : arena_string(&book->row_arena, text);
	book->sheet->values++;
	book->sheet->borrowed += book->borrows;
	if (book->is_time)
		return arena_printf(&book->row_arena, "%.15gs", seconds_of_spreadsheet_days(number));
	return arena_printf(&book->row_arena, "%.15g", number);
}

static void end_element(void *context, const char *name)
{
	Workbook *book = context;
	book->collecting = book->in_formula = false;
	book->in_cell_styles &= !is_named(name, "cellXfs");
	book->in_phonetic &= !is_named(name, "rPh");
	if (is_named(name, "si") && !book->sheet) {
		VEC_PUSH(book->arena, book->strings, arena_string(book->arena, buffer_text(&book->text)));
	} else if (is_named(name, "c") && book->sheet && book->column >= MOST_SHEET_COLUMNS) {
		error_set(&book->parse->refusal, "a sheet has more columns than the limit of 16,384");
	} else if (is_named(name, "c") && book->sheet) {
		while (book->cells.count <= book->column)
			VEC_PUSH(NULL, book->cells, (Span){"", 0});
		book->cells.at[book->column] = span_trim(span_of(cell_text(book)));
	} else if (is_named(name, "row") && book->sheet) {
		grid_add_row(&book->sheet->grid, book->parse, (Cells){book->cells.at, book->cells.count}, book->row);
		book->cells.count = 0;
		arena_free(&book->row_arena);
	}
}

/* False if the workbook has no such part. */
static bool parse_part(Workbook *book, const char *name)
{
	const Buffer *part = map_get(&book->parts, name);
	if (!part || parse_refused(book->parse))
		return part != NULL;
	XML_Parser parser = XML_ParserCreate(NULL);
	XML_SetUserData(parser, book);
	XML_SetElementHandler(parser, start_element, end_element);
	XML_SetCharacterDataHandler(parser, take_text);
	if (XML_Parse(parser, buffer_text(part), (int)part->length, true) != XML_STATUS_OK)
		error_set(&book->parse->refusal, "%s in the workbook is damaged: %s", name,
		          XML_ErrorString(XML_GetErrorCode(parser)));
	XML_ParserFree(parser);
	book->cells.count = book->row = 0;
	book->in_formula = false;
	return true;
}

static void unpack_part(Workbook *book, struct archive *archive, const char *name)
{
	Buffer *part = ARENA_NEW(book->arena, Buffer, 1);
	map_put(&book->parts, name, part);
	Stream *content = stream_from_entry(archive);
	for (Span bytes; book->part_bytes <= MOST_PART_BYTES && (bytes = stream_read(content)).length;
	     book->part_bytes += bytes.length)
		buffer_append(part, bytes.at, bytes.length);
	if (book->part_bytes > MOST_PART_BYTES)
		error_set(&book->parse->refusal, "the workbook unpacks to more than the limit of 512 MiB");
	else if (content->problem[0])
		error_set(&book->parse->refusal, "the workbook is damaged: %s", content->problem);
	stream_close(content, NULL);
}

static void unpack(Workbook *book, Span bytes)
{
	struct archive *archive = archive_read_new();
	struct archive_entry *entry;
	archive_read_support_format_zip_seekable(archive);
	int status = archive_read_open_memory(archive, bytes.at, bytes.length);
	while (status >= ARCHIVE_WARN && !parse_refused(book->parse) &&
	       (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF) {
		const char *name = status >= ARCHIVE_WARN ? archive_entry_pathname(entry) : NULL;
		if (name && text_starts(name, "xl/") && (text_ends(name, ".xml") || text_ends(name, ".rels")) &&
		    !map_get(&book->parts, name))
			unpack_part(book, archive, name);
	}
	if (status < ARCHIVE_WARN)
		error_set(&book->parse->refusal, "the workbook is cut or damaged");
	archive_read_free(archive);
}

WorksheetList xlsx_read(Arena *arena, Parse *parse, Span bytes)
{
	Workbook book = {.arena = arena, .parse = parse};
	unpack(&book, bytes);
	if (!parse_part(&book, "xl/workbook.xml") && !parse_refused(parse))
		error_set(&parse->refusal, "it is no xlsx workbook");
	parse_part(&book, "xl/_rels/workbook.xml.rels");
	parse_part(&book, "xl/sharedStrings.xml");
	parse_part(&book, "xl/styles.xml");
	for (size_t i = 0; i < book.sheets.count; i++) {
		const char *target = map_get(&book.targets, book.relations.at[i]);
		book.sheet = &book.sheets.at[i];
		book.sheet->grid.style.decimal = DECIMAL_POINT;
		if (!(target && parse_part(&book, *target == '/' ? target + 1 : arena_printf(arena, "xl/%s", target))) &&
		    !parse_refused(parse))
			error_set(&parse->refusal, "the workbook lacks its sheet %s", book.sheet->name);
		map_free(&book.borrowing_formulas);
		book.borrowing_formulas = (Map){0};
	}
	EACH (entry, book.parts.entries, book.parts.capacity)
		if (entry->value)
			buffer_free(entry->value);
	map_free(&book.parts);
	map_free(&book.targets);
	map_free(&book.time_formats);
	buffer_free(&book.text);
	arena_free(&book.row_arena);
	free(book.cells.at);
	return book.sheets;
}
