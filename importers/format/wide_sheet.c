/* Final values with a row for each target, and a column for each run under its config's name. */
#include "importers/format/fields.h"
#include "importers/format/table_reader.h"

#include <stdio.h>

typedef struct WideSheet {
	TableReader table;
	NameList configs, runs; /* for each column */
	bool has_runs, has_data;
} WideSheet;

static bool is_number(Span cell)
{
	return known(grouped_number(cell, '.')) || known(grouped_number(cell, ','));
}

static const char *cell_text(char text[HEADER_KEY_BYTES], Span cell)
{
	snprintf(text, HEADER_KEY_BYTES, "%.*s", (int)MIN(cell.length, HEADER_KEY_BYTES), cell.at);
	return text;
}

/* Names over blocks of columns: each is followed by blanks, or repeated, or numbered. */
static bool names_configs(Cells cells, const void *unused)
{
	(void)unused;
	size_t names = 0, continued = 0;
	char text[HEADER_KEY_BYTES];
	for (size_t i = 1; i < cells.count; i++) {
		Span cell = cells.at[i], before = cells.at[i - 1];
		if (is_number(cell) || (cell.length && is_counter_name(cell_text(text, cell))))
			return false;
		const char *counter = counter_start(cell_text(text, cell));
		size_t stem = counter ? (size_t)(counter - text) : cell.length;
		names += cell.length > 0;
		continued += !cell.length || (i > 1 && before.length >= stem && (counter || before.length == stem) &&
		                              !memcmp(before.at, cell.at, stem));
	}
	return names && cells.at[1].length && 2 * continued >= cells.count - 1 && cells.count > 2;
}

static bool holds_values(Cells cells, const void *unused)
{
	(void)unused;
	size_t numbers = 0;
	for (size_t i = 1; i < cells.count; i++)
		numbers += is_number(cells.at[i]);
	return cells.at[0].length && !is_number(cells.at[0]) && numbers >= 4 && 2 * numbers >= cells.count - 1;
}

static char delimiter_of(Span head)
{
	char delimiter = sheet_find_header(head, names_configs, NULL);
	return (char)(delimiter && delimiter == sheet_find_header(head, holds_values, NULL) ? delimiter : 0);
}

static Bid bid(const Preview *preview)
{
	return delimiter_of(preview->head) ? BID_PLAUSIBLE : BID_NONE;
}

static void read_configs(WideSheet *reader, Cells cells)
{
	Arena *arena = &reader->table.ledger.arena;
	reader->configs.count = reader->runs.count = 0;
	reader->table.width = cells.count;
	size_t run = 0;
	for (size_t i = 0; i < cells.count; i++) {
		char *name = arena_span(arena, cells.at[i].at, cells.at[i].length);
		const char *counter = counter_start(name);
		bool numbered = counter && counter > name && i && !(i + 1 < cells.count && !cells.at[i + 1].length);
		if (numbered)
			name[counter - name - 1] = 0;
		const char *config = *name || !i ? name : VEC_LAST(reader->configs);
		run = i > 1 && text_equal(config, VEC_LAST(reader->configs)) ? run + 1 : 1;
		VEC_PUSH(arena, reader->configs, config);
		VEC_PUSH(arena, reader->runs, numbered ? counter : arena_printf(arena, "%zu", run));
	}
}

#define SUMMARY_WORDS "mean median average avg std stdev sd min max sum total totals"

static bool is_data_row(Cells cells)
{
	size_t numbers = 0;
	for (size_t i = 1; i < cells.count; i++)
		numbers += is_number(cells.at[i]);
	return numbers && cells.at[0].length &&
	       cells_find((Cells){cells.at, 1}, "run runs trial trials target benchmark program subject") < 0;
}

static bool names_runs(Cells cells)
{
	char text[HEADER_KEY_BYTES];
	return counter_start(cell_text(text, cell_at(cells, 1))) != NULL;
}

static void read_runs(WideSheet *reader, Cells cells)
{
	for (size_t i = 1; i < MIN(cells.count, reader->runs.count); i++) {
		/* A column without a run's name is a spacer, and one such as "mean" is no run. */
		const char *name = arena_span(&reader->table.ledger.arena, cells.at[i].at, cells.at[i].length);
		reader->runs.at[i] = *name && !text_among(name, SUMMARY_WORDS) ? name : NULL;
	}
}

static void read_block(WideSheet *reader, Parse *parse, Cells cells, size_t from, size_t to)
{
	size_t zeros = 0, filled = 0;
	for (size_t i = from; i < to; i++) {
		zeros += grouped_number(cell_at(cells, (int)i), '.') == 0;
		filled += !field_is_blank(cell_at(cells, (int)i));
	}
	if (filled > 1 && zeros == filled) {
		parse_complain(parse, "every run of %s on %.*s is 0, which is taken to mean that it was not run",
		               reader->configs.at[from], (int)MIN(cells.at[0].length, 40), cells.at[0].at);
		return;
	}
	for (size_t i = from; i < to; i++) {
		if (!reader->runs.at[i] || !cell_at(cells, (int)i).length)
			continue;
		const Span label[LEVEL_COUNT] = {span_of(reader->configs.at[i]), cells.at[0], span_of(reader->runs.at[i])};
		Account *account = ledger_account(&reader->table.ledger, parse, label, (Span){"", 0});
		double value;
		if (!account || !sheet_number(&reader->table.sheet, cells.at[i], &value) || !known(value))
			continue;
		if (fabs(account->totals.value[QUANTITY_COVERAGE] - value) > 0)
			account->record.problem = "the sheet gives the trial two different values";
		account->totals.value[QUANTITY_COVERAGE] = value;
		account->has_totals = true;
	}
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	WideSheet *reader = state;
	if (!reader->has_runs && !reader->has_data && names_configs(cells, NULL)) {
		read_configs(reader, cells);
	} else if (!reader->has_data && !is_data_row(cells)) {
		reader->has_runs |= reader->configs.count && names_runs(cells);
		if (reader->configs.count && names_runs(cells))
			read_runs(reader, cells);
	} else if (span_among(cells.at[0], SUMMARY_WORDS)) {
		return;
	} else if (reader->configs.count && !cells.at[0].length) {
		parse_complain(parse, "the row names no target");
	} else if (reader->configs.count && table_row_fits(&reader->table, parse, cells, 2)) {
		reader->has_data = true;
		for (size_t from = 1, to = 1; from < reader->configs.count; from = to) {
			while (to < reader->configs.count && text_equal(reader->configs.at[to], reader->configs.at[from]))
				to++;
			read_block(reader, parse, cells, from, to);
		}
	}
}

static void start(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, delimiter_of(head), read_row, state);
}

const Format wide_sheet_format = {"wide-sheet", NULL,  ROLE_TABLE, FEED_LINES,         false,        sizeof(WideSheet),
                                  bid,          start, sheet_feed, table_finish_typed, table_release};
