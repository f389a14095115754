#include "importers/grid/xlsx.h"

#include "core/base/map.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"
#include "importers/source/libarchive_glue.h"

#include <expat.h>

enum { MOST_PART_BYTES = 512 << 20, MOST_SHEET_COLUMNS = 16384 };

/* A cell that is merged with those below it. */
typedef struct Merge {
	size_t column, first_row, last_row;
	const char *text;
} Merge;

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
	bool has_formula, awaits_calculation;
	/* What only the end of a sheet tells, so that it is read again. */
	VEC(Merge) merges;
	size_t shapes[SHAPE_AMBIGUOUS + 1]; /* of the numbers in its text cells */
	bool is_rereading;
	VEC(Merge *) open_merges;
	size_t next_merge;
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

/* By ECMA-376 18.8.31: a letter for a part of a date or a time, outside quotes, escapes, colours and conditions. */
static bool is_time_code(const char *code)
{
	for (const char *at = code; *at; at++) {
		if (*at == '"' || (*at == '[' && !(strchr("hms", to_lower(at[1])) && (at[2] == ']' || at[2] == at[1]))))
			at += strcspn(at + 1, *at == '"' ? "\"" : "]") + 1;
		else if (strchr("\\_*", *at))
			at++;
		else if (strchr("ydhms", to_lower(*at)))
			return true;
		if (!*at)
			break;
	}
	return false;
}

static bool is_builtin_time(long format)
{
	return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) || (format >= 45 && format <= 47) ||
	       (format >= 50 && format <= 58) || (format >= 71 && format <= 81);
}

/* From 1, as in B7. Returns what follows it. */
static const char *read_reference(const char *text, size_t *column, size_t *row)
{
	for (*column = 0; is_letter(*text) && *column <= MOST_SHEET_COLUMNS; text++)
		*column = *column * 26 + (size_t)(to_lower(*text) - 'a') + 1;
	char *end;
	*row = strtoul(text, &end, 10);
	return end;
}

static void add_merge(Workbook *book, const char *range)
{
	Merge merge = {0};
	size_t last_column;
	range = read_reference(range, &merge.column, &merge.first_row);
	read_reference(range + (*range == ':'), &last_column, &merge.last_row);
	if (merge.column && merge.last_row > merge.first_row && !book->is_rereading)
		VEC_PUSH(book->arena, book->merges, merge);
}

static void start_cell(Workbook *book, const char **attributes)
{
	size_t column, row, style = strtoul(attribute(attributes, "s"), NULL, 10);
	read_reference(attribute(attributes, "r"), &column, &row);
	book->column = column ? column - 1 : book->cells.count;
	const char *type = attribute(attributes, "t");
	book->type = (char)(text_equal(type, "str") ? 'i' : *type ? *type : 'n');
	book->is_time = style < book->style_is_time.count && book->style_is_time.at[style];
	book->borrows = book->has_formula = false;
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
		book->in_formula = book->has_formula = true;
		book->shared_formula = arena_string(&book->row_arena, attribute(attributes, "si"));
		book->borrows = *book->shared_formula && map_get(&book->borrowing_formulas, book->shared_formula);
	} else if (is_named(name, "row")) {
		book->row = *attribute(attributes, "r") ? strtoul(attribute(attributes, "r"), NULL, 10) : book->row + 1;
	} else if (is_named(name, "si")) {
		buffer_cut(&book->text, 0);
	} else if (is_named(name, "sheet") && !book->sheet) {
		VEC_PUSH(arena, book->sheets,
		         (Worksheet){arena_string(arena, attribute(attributes, "name")),
		                     .is_hidden = strcasestr(attribute(attributes, "state"), "hidden")});
		VEC_PUSH(arena, book->relations, arena_string(arena, attribute(attributes, "id")));
	} else if (is_named(name, "mergeCell")) {
		add_merge(book, attribute(attributes, "ref"));
	} else if (is_named(name, "calcPr")) {
		book->awaits_calculation = text_among(attribute(attributes, "fullCalcOnLoad"), "1 true");
	} else if (is_named(name, "Relationship")) {
		map_put(&book->targets, attribute(attributes, "Id"), arena_string(arena, attribute(attributes, "Target")));
	} else if (is_named(name, "numFmt") && is_time_code(attribute(attributes, "formatCode"))) {
		map_add(&book->time_formats, attribute(attributes, "numFmtId"));
	} else if (is_named(name, "xf") && book->in_cell_styles) {
		const char *format = attribute(attributes, "numFmtId");
		VEC_PUSH(arena, book->style_is_time,
		         map_get(&book->time_formats, format) || is_builtin_time(strtol(format, NULL, 10)));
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

/* A time is a number of days. A library that writes formulas gives them no value, or 0. */
static const char *cell_text(Workbook *book)
{
	const char *text = buffer_text(&book->text);
	double number = strtod(text, NULL);
	if (book->type == 's')
		return *text && number >= 0 && number < (double)book->strings.count ? book->strings.at[(size_t)number] : "";
	bool is_uncalculated =
	    book->has_formula && book->type == 'n' && (!*text || (book->awaits_calculation && number == 0));
	book->sheet->uncalculated += is_uncalculated;
	if (book->type == 'e' || is_uncalculated)
		return "n/a";
	if (book->type != 'n' || !*text)
		return arena_string(&book->row_arena, text);
	book->sheet->values++;
	book->sheet->borrowed += book->borrows;
	if (book->is_time)
		return arena_printf(&book->row_arena, "%.15gs", seconds_of_spreadsheet_days(number));
	char *written = arena_printf(&book->row_arena, "%.15g", number), *point = strchr(written, '.');
	if (point && book->sheet->grid.style.decimal == DECIMAL_COMMA)
		*point = ',';
	return written;
}

static void put_cell(Workbook *book, size_t column, Span text)
{
	while (book->cells.count <= column)
		VEC_PUSH(NULL, book->cells, (Span){"", 0});
	book->cells.at[column] = text;
}

/* A merged cell names each row of numbers that it spans. In a header, the cells under it stay empty. */
static void fill_merged_cells(Workbook *book)
{
	bool has_number = false;
	VEC_EACH (cell, book->cells)
		has_number |= known(cell_number(book->sheet->grid.style, *cell));
	size_t kept = 0;
	VEC_EACH (merge, book->open_merges)
		if ((*merge)->last_row >= book->row) {
			put_cell(book, (*merge)->column - 1, span_of(has_number ? (*merge)->text : ""));
			book->open_merges.at[kept++] = *merge;
		}
	book->open_merges.count = kept;
	for (; book->next_merge < book->merges.count && book->merges.at[book->next_merge].first_row <= book->row;
	     book->next_merge++) {
		Merge *merge = &book->merges.at[book->next_merge];
		if (!has_number || merge->first_row < book->row || merge->column > book->cells.count ||
		    book->open_merges.count == MOST_SHEET_COLUMNS)
			continue;
		merge->text =
		    arena_span(book->arena, book->cells.at[merge->column - 1].at, book->cells.at[merge->column - 1].length);
		VEC_PUSH(book->arena, book->open_merges, merge);
	}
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
		Span text = span_trim(span_of(cell_text(book)));
		book->shapes[book->type == 'n' ? SHAPE_PLAIN : number_shape(text)]++;
		put_cell(book, book->column, text);
	} else if (is_named(name, "row") && book->sheet) {
		if (book->is_rereading)
			fill_merged_cells(book);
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
	XML_Parser parser = memory_granted(XML_ParserCreate(NULL));
	XML_SetUserData(parser, book);
	XML_SetElementHandler(parser, start_element, end_element);
	XML_SetCharacterDataHandler(parser, take_text);
	bool is_valid = XML_Parse(parser, buffer_text(part), (int)part->length, true) == XML_STATUS_OK;
	if (XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY)
		memory_exhausted();
	if (!is_valid)
		error_set(&book->parse->refusal, "%s in the workbook is damaged: %s", name,
		          XML_ErrorString(XML_GetErrorCode(parser)));
	XML_ParserFree(parser);
	book->cells.count = book->row = 0;
	book->in_formula = false;
	return true;
}

static int by_first_row(const void *a, const void *b)
{
	return ORDER(((const Merge *)a)->first_row, ((const Merge *)b)->first_row);
}

/* Numbers that were typed as text have the decimal mark of whoever typed them. */
static bool read_sheet(Workbook *book, const char *part)
{
	Worksheet *sheet = book->sheet;
	Decimal decimal = book->parse->settings->decimal;
	sheet->grid.style.decimal = DECIMAL_POINT;
	book->is_rereading = false;
	book->merges.count = book->open_merges.count = book->next_merge = 0;
	memset(book->shapes, 0, sizeof book->shapes);
	if (!parse_part(book, part))
		return false;
	if (decimal == DECIMAL_AUTO)
		decimal = book->shapes[SHAPE_COMMA] && !book->shapes[SHAPE_POINT] ? DECIMAL_COMMA : DECIMAL_POINT;
	if (decimal == DECIMAL_POINT && !book->merges.count)
		return true;
	grid_free(&sheet->grid);
	*sheet = (Worksheet){sheet->name, {.style.decimal = decimal}, .is_hidden = sheet->is_hidden};
	VEC_SORT(book->merges, by_first_row);
	book->is_rereading = true;
	return parse_part(book, part);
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
	struct archive *archive = memory_granted(archive_read_new());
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
	if (status < ARCHIVE_WARN) {
		memory_check_cause();
		error_set(&book->parse->refusal, "the workbook is cut or damaged");
	}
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
		if (!(target && read_sheet(&book, *target == '/' ? target + 1 : arena_printf(arena, "xl/%s", target))) &&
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
