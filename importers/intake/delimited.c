/* CSV, TSV and the like, whatever their columns. */
#include "importers/format/producers.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"
#include "importers/grid/line_scan.h"
#include "importers/intake/bids.h"
#include "importers/intake/tables.h"
#include "importers/source/file_names.h"

typedef struct Delimited {
	Sheet sheet;
	Grid grid;
} Delimited;

static bool names_a_result(Cells cells, const void *settings)
{
	Arena arena = {0};
	NameList header = {0};
	size_t meant = 0;
	bool has_result = false;
	EACH (cell, cells.at, MIN(cells.count, 200)) {
		VEC_PUSH(&arena, header, arena_span(&arena, cell->at, cell->length));
		Meaning meaning = cell->length < HEADER_KEY_BYTES && !span_find(*cell, ": ") && !span_find(*cell, "=") &&
		                          !span_find(*cell, "\"")
		                      ? meaning_of(VEC_LAST(header))
		                      : (Meaning){ROLE_NONE};
		meant += meaning.role != ROLE_NONE && !meaning.is_compound;
		has_result |= (meaning.role >= ROLE_COVERAGE && meaning.role <= ROLE_BUG_COUNT && !meaning.is_compound) ||
		              meaning.role == ROLE_BUG;
	}
	const char *chosen = chosen_column(settings, ROLE_COVERAGE);
	bool names = (has_result && meant > 1) || (chosen && column_named(header, chosen) >= 0) || producer_of(header);
	arena_free(&arena);
	return names;
}

static char delimiter_of(Span head, const Settings *settings)
{
	char delimiter = sheet_find_header(head, names_a_result, settings);
	return (char)(delimiter ? delimiter : sheet_likeliest_delimiter(head, &(bool){false}));
}

/* A date, and then only numbers. */
static bool begins_with_dated_row(Span head)
{
	Span line, rest = span_trim(head);
	if (!span_next(&rest, '\n', &line) || !line.length || !is_digit(line.at[0]))
		return false;
	size_t date = date_length(line);
	for (size_t i = date; i < line.length; i++)
		if (!is_digit(line.at[i]) && !strchr(".,;\t\r ", line.at[i]))
			return false;
	return date && date + 1 < line.length;
}

static Bid bid(const Preview *preview)
{
	if (span_starts(span_trim(preview->head), "{"))
		return BID_NONE;
	if (sheet_find_header(preview->head, names_a_result, preview->settings))
		return BID_LIKELY;
	bool named_so = has_extension(preview->name, "csv tsv");
	bool may_be = preview->named_by_user || settings_given(preview->settings, SETTING_HEADER, NULL) ||
	              has_extension(preview->name, "txt dat data") || begins_with_dated_row(preview->head);
	bool is_regular = false, has_rows = !named_so && may_be && sheet_likeliest_delimiter(preview->head, &is_regular);
	return preview->head.length && (named_so || (has_rows && (is_regular || preview->named_by_user))) ? BID_POSSIBLE
	                                                                                                  : BID_NONE;
}

static void add_row(void *state, Parse *parse, Cells cells)
{
	Delimited *reader = state;
	/* Dashes alone are a rule under the header, as in Markdown, or a row of no units. */
	bool is_rule = cells.count > 1;
	EACH (cell, cells.at, cells.count)
		for (size_t i = 0; is_rule && i < cell->length; i++)
			is_rule = cell->at[i] == '-' || cell->at[i] == ':';
	if (!is_rule)
		grid_add_row(&reader->grid, parse, cells, parse->line);
}

static void start(void *state, Parse *parse, Span head)
{
	Delimited *reader = state;
	sheet_start(&reader->sheet, parse, head, delimiter_of(head, parse->settings), add_row, reader);
	reader->sheet.splits_plain_lines = true;
	reader->grid.style = reader->sheet.style;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	Delimited *reader = state;
	TableIntake intake = {parse, output, WRITER_PERSON};
	/* People need no final newline, but a fuzzer that wrote none was cut off. */
	if (reader->grid.rows.count && producer_of(grid_names(&intake.scratch, &reader->grid, 0)) &&
	    span_trim(tail).length) {
		output_note_cut_row(output, parse, tail);
		tail.length = 0;
	}
	sheet_finish(&reader->sheet, parse, tail);
	intake_grid(&intake, &reader->grid, (Keys){0});
	intake.is_sure |= parse_refused(parse) && reader->grid.style.delimiter != ' ';
	intake_tables_finish(&intake);
}

static void release(void *state)
{
	sheet_release(state);
	grid_free(&((Delimited *)state)->grid);
}

/* Lines that were read as if no quote were open before them. */
typedef struct ScannedTable {
	Delimited reader;
	Parse parse;
} ScannedTable;

static bool plan_scan(const void *state, void *delimiter)
{
	*(char *)delimiter = ((const Delimited *)state)->sheet.style.delimiter;
	return true;
}

static void scan(const void *delimiter, Span lines, void *memory)
{
	ScannedTable *piece = memory;
	release(piece);
	*piece = (ScannedTable){0};
	sheet_open(&piece->reader.sheet, &piece->parse, *(const char *)delimiter, add_row, &piece->reader);
	piece->reader.sheet.splits_plain_lines = true;
	sheet_feed(&piece->reader, &piece->parse, lines);
}

static void take(void *state, Parse *parse, const void *plan, Span lines, const void *memory)
{
	(void)plan;
	Delimited *reader = state;
	const ScannedTable *piece = memory;
	if (sheet_is_between_rows(&reader->sheet) && sheet_is_between_rows(&piece->reader.sheet) &&
	    parse_is_clean(&piece->parse) && grid_append(&reader->grid, &piece->reader.grid, parse->line))
		parse->line += piece->parse.line;
	else
		sheet_feed(state, parse, lines);
}

static const LineScanner scanner = {.large_bytes = LARGE_IF_SLOW,
                                    .plan_size = sizeof(char),
                                    .piece_size = sizeof(ScannedTable),
                                    .plan = plan_scan,
                                    .scan = scan,
                                    .take = take,
                                    .release = release};

const Format delimited_format = {.name = "table",
                                 .kind = KIND_TABLE,
                                 .feeds = FEED_LINES,
                                 .state_size = sizeof(Delimited),
                                 .bid = bid,
                                 .start = start,
                                 .feed = sheet_feed,
                                 .finish = finish,
                                 .release = release,
                                 .scanner = &scanner};
