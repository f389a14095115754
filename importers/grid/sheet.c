#include "importers/grid/sheet.h"

#include "importers/grid/fields.h"

enum { MOST_LINES_BEFORE_HEADER = 25, MOST_BYTES_BEFORE_HEADER = 16 << 10, MOST_LINES_FOR_DECIMAL = 400 };

static void take_cell(void *bytes, size_t length, void *state)
{
	Sheet *sheet = state;
	if (!length && sheet->style.delimiter == ' ')
		return;
	if (length)
		buffer_append(&sheet->text, bytes, length);
	VEC_PUSH(NULL, sheet->cells, (Span){NULL, length});
}

static bool may_be_blank(char byte)
{
	return byte <= ' ' || byte > '~';
}

static void hand_on_row(Sheet *sheet)
{
	size_t filled = 0;
	VEC_EACH (cell, sheet->cells) {
		if (cell->length && (may_be_blank(cell->at[0]) || may_be_blank(cell->at[cell->length - 1])))
			*cell = span_trim(*cell);
		filled += cell->length;
	}
	if (filled)
		sheet->handle(sheet->context, sheet->parse, (Cells){sheet->cells.at, sheet->cells.count});
	sheet->cells.count = sheet->open_bytes = 0;
}

static void take_row(int terminator, void *state)
{
	(void)terminator;
	Sheet *sheet = state;
	const char *at = buffer_text(&sheet->text);
	VEC_EACH (cell, sheet->cells) {
		cell->at = at;
		at += cell->length;
	}
	hand_on_row(sheet);
	buffer_cut(&sheet->text, 0);
}

static void open_parser(Sheet *sheet)
{
	csv_init(&sheet->parser, CSV_STRICT | CSV_STRICT_FINI);
	csv_set_delim(&sheet->parser, (unsigned char)sheet->style.delimiter);
	csv_set_blk_size(&sheet->parser, 4096);
}

void sheet_open(Sheet *sheet, Parse *parse, char delimiter, RowHandler *handle, void *context)
{
	*sheet = (Sheet){.style.delimiter = delimiter, .handle = handle, .context = context, .parse = parse};
	open_parser(sheet);
}

static void split_plain_line(Sheet *sheet, Span line)
{
	for (const char *at = line.at, *end = at + line.length, *stop; at <= end; at = stop + 1) {
		stop = memchr(at, sheet->style.delimiter, (size_t)(end - at));
		stop = stop ? stop : end;
		if (stop > at || sheet->style.delimiter != ' ')
			VEC_PUSH(NULL, sheet->cells, (Span){at, (size_t)(stop - at)});
	}
	hand_on_row(sheet);
}

static void parse_line(Sheet *sheet, Span line)
{
	if (!sheet->open_bytes && !span_trim((Span){line.at, line.length - (line.at[line.length - 1] == '\n')}).length)
		return;
	if (!sheet->open_bytes)
		sheet->row_line = sheet->parse->line;
	sheet->open_bytes += line.length;
	if (csv_parse(&sheet->parser, line.at, line.length, take_cell, take_row, sheet) != line.length) {
		if (csv_error(&sheet->parser) == CSV_ENOMEM)
			memory_exhausted();

		parse_complain(sheet->parse, "a quote is out of place%s",
		               sheet->row_line < sheet->parse->line ? ", and so are the lines since the last quote" : "");
		csv_free(&sheet->parser);
		open_parser(sheet);
		buffer_cut(&sheet->text, 0);
		sheet->cells.count = sheet->open_bytes = 0;
	} else if (!sheet->open_bytes && sheet->parser.pstate) {
		/* A lone carriage return has ended one row, and the next goes on. */
		sheet->open_bytes = line.length;
	} else if (sheet->open_bytes > MOST_LINE_BYTES) {
		error_set(&sheet->parse->refusal, "the row at line %zu is over the limit of 1 MiB; is a quote left open?",
		          sheet->row_line);
	}
}

bool sheet_is_between_rows(const Sheet *sheet)
{
	return !sheet->open_bytes;
}

void sheet_feed(void *state, Parse *parse, Span lines)
{
	Sheet *sheet = state;
	Span line;
	const char *nul = lines.length ? memchr(lines.at, 0, lines.length) : NULL;
	for (const char *start = lines.at; parse_next_line(parse, &lines, &line); start = lines.at)
		if (nul && nul < lines.at)
			error_set(&parse->refusal, "line %zu holds a NUL byte, so the file is damaged or no text", parse->line);
		else if (sheet->splits_plain_lines && sheet_is_between_rows(sheet) && !memchr(line.at, '"', line.length))
			split_plain_line(sheet, line);
		else
			parse_line(sheet, (Span){start, (size_t)(lines.at - start)});
}

void sheet_finish(Sheet *sheet, Parse *parse, Span last_line)
{
	sheet_feed(sheet, parse, last_line);
	if (!parse_refused(parse) && csv_fini(&sheet->parser, take_cell, take_row, sheet))
		error_set(&parse->refusal, "the quote in the row at line %zu is never closed", sheet->row_line);
}

void sheet_release(void *state)
{
	Sheet *sheet = state;
	csv_free(&sheet->parser);
	buffer_free(&sheet->text);
	free(sheet->cells.at);
}

static void skim(Span head, char delimiter, size_t lines, RowHandler *handle, void *context)
{
	Parse parse = {0};
	Sheet sheet;
	sheet_open(&sheet, &parse, delimiter, handle, context);
	Span line;
	for (const char *start = head.at; parse.line < lines && parse_next_line(&parse, &head, &line); start = head.at)
		parse_line(&sheet, (Span){start, (size_t)(head.at - start)});
	if (parse.line == 1)
		csv_fini(&sheet.parser, take_cell, take_row, &sheet);
	sheet_release(&sheet);
}

typedef struct HeaderSearch {
	bool (*is_header)(Cells cells, const void *context);
	const void *context;
	bool found;
} HeaderSearch;

static void try_header(void *context, Parse *parse, Cells cells)
{
	(void)parse;
	HeaderSearch *search = context;
	search->found = search->found || (cells.count > 1 && search->is_header(cells, search->context));
}

/* Whether one of the first lines has a cell that is a number, or there are only a few. Most prose has none. */
static bool may_have_rows(Span head, char delimiter)
{
	enum { MOST_LINES_OF_NAMES = 3 };
	size_t lines = 0;
	for (Span line, cell; lines < (size_t)2 * MOST_LINES_BEFORE_HEADER && span_next(&head, '\n', &line); lines++)
		for (bool is_parted = memchr(line.at, delimiter, line.length);
		     is_parted && span_next(&line, delimiter, &cell);) {
			cell = field_bare(cell);
			if (!cell.length || !is_digit(cell.at[0]))
				continue;
			size_t letters = 0;
			EACH (byte, cell.at, cell.length)
				letters += is_letter(*byte);
			if (letters < 2 || cell.length < 10)
				return true;
		}
	return lines <= MOST_LINES_OF_NAMES;
}

char sheet_find_header(Span head, bool (*is_header)(Cells cells, const void *context), const void *context)
{
	for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
		HeaderSearch search = {is_header, context, false};
		if (memchr(head.at, *delimiter, MIN(head.length, MOST_BYTES_BEFORE_HEADER)) && may_have_rows(head, *delimiter))
			skim(head, *delimiter, MOST_LINES_BEFORE_HEADER, try_header, &search);
		if (search.found)
			return *delimiter;
	}
	return 0;
}

enum { MOST_WIDTH_COUNTED = 255 };

typedef struct Widths {
	size_t with_number[MOST_WIDTH_COUNTED + 1]; /* the rows of each width */
	size_t rows, cells, numbers;
} Widths;

static void count_widths(void *context, Parse *parse, Cells cells)
{
	(void)parse;
	Widths *widths = context;
	size_t numbers = 0;
	EACH (cell, cells.at, cells.count)
		numbers += cell->length && !is_letter(cell->at[0]) &&
		           (known(field_number(*cell, '.')) || known(field_number(*cell, ',')));
	widths->with_number[MIN(cells.count, MOST_WIDTH_COUNTED)] += numbers > 0;
	widths->rows++;
	widths->cells += cells.count;
	widths->numbers += numbers;
}

char sheet_likeliest_delimiter(Span head, bool *is_regular)
{
	char best = 0;
	size_t most = 0;
	*is_regular = false;
	/* A comma may be a decimal mark, so it loses a tie. */
	for (const char *delimiter = "\t;|, "; *delimiter && !(best && *delimiter == ' '); delimiter++) {
		Widths widths = {0};
		if (memchr(head.at, *delimiter, head.length))
			skim(head, *delimiter, (size_t)2 * MOST_LINES_BEFORE_HEADER, count_widths, &widths);
		EACH (count, widths.with_number + 2, MOST_WIDTH_COUNTED - 1)
			if (*count > most) {
				most = *count;
				best = *delimiter;
				*is_regular = 4 * most >= widths.rows && 12 * widths.numbers >= widths.cells;
			}
	}
	return best;
}

static void count_shapes(void *context, Parse *parse, Cells cells)
{
	(void)parse;
	EACH (cell, cells.at, cells.count)
		((size_t *)context)[cell->length > 2 && cell->length < 20 ? number_shape(*cell) : SHAPE_PLAIN]++;
}

void sheet_start(Sheet *sheet, Parse *parse, Span head, char delimiter, RowHandler *handle, void *context)
{
	sheet_open(sheet, parse, (char)(delimiter ? delimiter : ','), handle, context);
	sheet->style.decimal = parse->settings->decimal;
	if (sheet->style.decimal != DECIMAL_AUTO)
		return;
	size_t shapes[SHAPE_AMBIGUOUS + 1] = {0};
	skim(head, sheet->style.delimiter, MOST_LINES_FOR_DECIMAL, count_shapes, shapes);
	if (!shapes[SHAPE_POINT] != !shapes[SHAPE_COMMA])
		sheet->style.decimal = shapes[SHAPE_POINT] ? DECIMAL_POINT : DECIMAL_COMMA;
}

int cells_find(Cells cells, const char *keys)
{
	int best = -1;
	int best_place = -1;
	for (size_t i = 0; i < cells.count; i++) {
		char key[HEADER_KEY_BYTES];
		header_key(cells.at[i], key);
		int place = key_place(key, keys);
		if (place >= 0 && (best < 0 || place < best_place)) {
			best = (int)i;
			best_place = place;
		}
	}
	return best;
}

double cell_number(NumberStyle style, Span cell)
{
	double value =
	    cell.length && cell.length < 16 && !memchr(cell.at, '.', cell.length) ? field_number(cell, '.') : NAN;
	if (known(value) || !cell.length)
		return value;
	NumberShape shape = number_shape(cell);
	bool comma = shape == SHAPE_COMMA || (shape != SHAPE_POINT && style.decimal == DECIMAL_COMMA);
	return grouped_number(cell, comma || (shape == SHAPE_PLAIN && span_find(cell, ",")) ? ',' : '.');
}

bool read_number(NumberStyle style, Parse *parse, Span cell, double *value)
{
	*value = cell_number(style, cell);
	if (style.decimal == DECIMAL_AUTO && style.delimiter != ',' && number_shape(cell) == SHAPE_AMBIGUOUS &&
	    (style.delimiter == ';' || span_find(cell, ",")))
		return error_set(&parse->refusal,
		                 "line %zu: '%.*s' is ambiguous, as its mark may be a decimal mark or group thousands; say "
		                 "which with --decimal point or --decimal comma",
		                 parse->line, (int)cell.length, cell.at);
	if (known(*value) || field_is_blank(cell))
		return true;
	parse_complain(parse, "'%.*s' is not a number from 0 to 1e15", (int)MIN(cell.length, 24), cell.at);
	return false;
}

int column_among(NameList header, const char *keys)
{
	Span *cells = NEW(Span, header.count);
	for (size_t i = 0; i < header.count; i++)
		cells[i] = span_of(header.at[i]);
	int column = keys ? cells_find((Cells){cells, header.count}, keys) : -1;
	free(cells);
	return column;
}

int column_named(NameList header, const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	long exact = names_find(header, name);
	if (exact < 0 && header.count && !*header.at[0] && text_equal(name, UNNAMED_COLUMN))
		return 0;
	return exact >= 0 ? (int)exact : column_among(header, key);
}
