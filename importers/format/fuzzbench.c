/* FuzzBench's data.csv. A snapshot is repeated for each of its crashes. */
#include "importers/format/table_reader.h"

enum { FUZZER, BENCHMARK, TRIAL_ID, TIME, EDGES, REQUIRED_COUNT, EXPERIMENT = REQUIRED_COUNT, BUGS, COLUMN_COUNT };
static const char *const keys[COLUMN_COUNT] = {"fuzzer",        "benchmark",  "trial_id",    "time",
                                               "edges_covered", "experiment", "bugs_covered"};

static bool is_header(Cells cells, const void *unused)
{
	(void)unused;
	EACH (key, keys, REQUIRED_COUNT)
		if (cells_find(cells, *key) < 0)
			return false;
	return true;
}

static Bid bid(const Preview *preview)
{
	bool redirected = settings_given(preview->settings, SETTING_COLUMN, "edges") ||
	                  settings_given(preview->settings, SETTING_COLUMN, "config");
	return !redirected && sheet_find_header(preview->head, is_header, NULL) ? BID_CERTAIN : BID_NONE;
}

/* Reports that merge experiments can repeat a trial's number, so the experiment is part of the key. */
static Account *account_of(TableReader *reader, Parse *parse, Cells cells)
{
	const int *column = reader->column;
	const Span label[LEVEL_COUNT] = {cell_at(cells, column[FUZZER]), cell_at(cells, column[BENCHMARK]),
	                                 cell_at(cells, column[TRIAL_ID])};
	if (label[LEVEL_CONFIG].length && label[LEVEL_TARGET].length && label[LEVEL_TRIAL].length)
		return ledger_account(&reader->ledger, parse, label, cell_at(cells, column[EXPERIMENT]));
	parse_complain(parse, "the row lacks its fuzzer, benchmark or trial_id");
	return NULL;
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	TableReader *table = state;
	if (!table->width || span_among(cell_at(cells, table->column[TIME]), keys[TIME])) {
		if (!is_header(cells, NULL))
			return;
		for (int i = 0; i < COLUMN_COUNT; i++)
			table->column[i] = cells_find(cells, keys[i]);
		table->width = cells.count;
		return;
	}
	Account *account = table_row_fits(table, parse, cells, table->width) ? account_of(state, parse, cells) : NULL;
	Sighting row = sighting_at(NAN);
	if (!account || !sheet_number(&table->sheet, cell_at(cells, table->column[TIME]), &row.time_s) ||
	    !sheet_number(&table->sheet, cell_at(cells, table->column[EDGES]), &row.value[QUANTITY_COVERAGE]) ||
	    !sheet_number(&table->sheet, cell_at(cells, table->column[BUGS]), &row.value[QUANTITY_BUGS]))
		return;
	if (!known(row.time_s)) {
		parse_complain(parse, "the row has no time");
		return;
	}
	/* 0 is written when the coverage could not be measured. */
	if (row.value[QUANTITY_COVERAGE] == 0)
		row.value[QUANTITY_COVERAGE] = NAN;
	if (known(row.value[QUANTITY_BUGS])) {
		account->has_bugs = true;
		bug_log_add(&table->ledger.arena, &account->bugs,
		            (BugEvent){FIRST_CRASH, NAN, row.value[QUANTITY_BUGS] > 0 ? row.time_s : INFINITY});
	}
	account_add_row(account, &row, parse->line);
}

static void start(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_header, NULL), read_row, state);
	((Sheet *)state)->splits_plain_lines = true;
}

/* The experiment, which stood in the measurement's place, becomes part of the name if the file has several. */
static void name_trials(Ledger *ledger)
{
	bool several = false;
	VEC_EACH (account, ledger->accounts)
		several |= !text_equal((*account)->record.measurement, ledger->accounts.at[0]->record.measurement);
	VEC_EACH (account, ledger->accounts) {
		Record *record = &(*account)->record;
		if (several && record->measurement)
			record->label[LEVEL_TRIAL] =
			    arena_printf(&ledger->arena, "%s:%s", record->measurement, record->label[LEVEL_TRIAL]);
		record->measurement = NULL;
		record->unit = UNIT_BRANCHES;
	}
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	TableReader *table = state;
	/* A last line without an end is whole as far as we read it, unless it stops inside one of our numbers. */
	bool may_be_cut = table->column[EDGES] + 1 == (int)table->width || table->column[TIME] + 1 == (int)table->width;
	if (may_be_cut)
		output_note_cut_row(output, parse, tail);
	sheet_finish(&table->sheet, parse, may_be_cut ? (Span){"", 0} : tail);
	name_trials(&table->ledger);
	ledger_harvest(&table->ledger, parse, output);
}

const Format fuzzbench_format = {"fuzzbench", NULL,  ROLE_RESULTS, FEED_LINES, false,        sizeof(TableReader),
                                 bid,         start, sheet_feed,   finish,     table_release};
