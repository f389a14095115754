/* A CSV or TSV with a row for each sample, final value or bug. */
#include "core/base/unicode.h"
#include "importers/format/fields.h"
#include "importers/format/table_reader.h"
#include "importers/format/table_roles.h"

#include <stdio.h>

typedef struct PlainTable {
	TableReader table;
	Roles roles;
	size_t needed;    /* cells that a row must have */
	Map rows_by_cell; /* where no column names the trial: how many each config and target had */
} PlainTable;

static bool is_header(Cells cells, const void *settings)
{
	Roles roles = roles_of(cells, settings);
	/* fuzzstat's own trials table would count every trial a second time. */
	return roles_suffice(&roles) && !(cells_find(cells, "included") >= 0 && cells_find(cells, "flags") >= 0);
}

static Bid bid(const Preview *preview)
{
	return sheet_find_header(preview->head, is_header, preview->settings) ? BID_LIKELY : BID_NONE;
}

static Span cell_as(const PlainTable *reader, Cells cells, ColumnRole role)
{
	return cell_at(cells, reader->roles.column[role]);
}

static bool has(const PlainTable *reader, ColumnRole role)
{
	return reader->roles.column[role] >= 0;
}

static void read_header(PlainTable *reader, Parse *parse, Cells cells)
{
	reader->roles = roles_of(cells, parse->settings);
	reader->table.width = cells.count;
	roles_check(&reader->roles, cells, parse->settings, &parse->refusal);
	reader->needed = 0;
	/* Only a miss may leave out its last cell, the time. */
	for (ColumnRole role = 0; role < ROLE_COUNT; role++)
		if (role <= AS_EDGES || (role == AS_TIME && !has(reader, AS_BUG)))
			reader->needed = MAX(reader->needed, (size_t)(reader->roles.column[role] + 1));
}

static size_t count_row(PlainTable *reader, const Span label[LEVEL_COUNT], Span measurement)
{
	Buffer key = {0};
	const Span parts[] = {label[LEVEL_CONFIG], label[LEVEL_TARGET], measurement};
	EACH (part, parts, COUNT_OF(parts))
		buffer_printf(&key, "%.*s\n", (int)part->length, part->at);
	MapEntry *entry = map_entry(&reader->rows_by_cell, span_of_buffer(&key));
	buffer_free(&key);
	if (!entry->value)
		entry->value = ARENA_NEW(&reader->table.ledger.arena, size_t, 1);
	return ++*(size_t *)entry->value;
}

static Account *account_of(PlainTable *reader, Parse *parse, Cells cells)
{
	static const char *const level_names[LEVEL_COUNT] = {"config", "target", "trial"};
	Span label[LEVEL_COUNT], seed = cell_as(reader, cells, AS_SEED),
	                         measurement = cell_as(reader, cells, AS_MEASUREMENT);
	for (Level level = 0; level < LEVEL_COUNT; level++) {
		label[level] = cell_as(reader, cells, (ColumnRole)level);
		if (has(reader, (ColumnRole)level) && !label[level].length) {
			parse_complain(parse, "the row names no %s", level_names[level]);
			return NULL;
		}
	}
	char number[24];
	if (!has(reader, AS_TRIAL) && !has(reader, AS_TIME))
		label[LEVEL_TRIAL] =
		    (Span){number, (size_t)snprintf(number, sizeof number, "%zu", count_row(reader, label, measurement))};
	else if (!has(reader, AS_TRIAL))
		label[LEVEL_TRIAL] = seed;
	Ledger *ledger = &reader->table.ledger;
	Account *account = ledger_account(ledger, parse, label, measurement);
	/* Replicates may be numbered within each seed. */
	if (account && account->record.seed && seed.length && !span_is(seed, account->record.seed)) {
		Buffer name = {0};
		buffer_printf(&name, "%.*s:%.*s", (int)seed.length, seed.at, (int)label[LEVEL_TRIAL].length,
		              label[LEVEL_TRIAL].at);
		label[LEVEL_TRIAL] = span_of_buffer(&name);
		account = ledger_account(ledger, parse, label, measurement);
		buffer_free(&name);
	}
	if (account && !account->record.seed && seed.length)
		account->record.seed = text_printable(&ledger->arena, seed);
	return account;
}

static bool read_time(PlainTable *reader, Span cell, double *time_s)
{
	bool has_unit =
	    cell.length > 1 && is_digit(cell.at[0]) && (!is_digit(cell.at[cell.length - 1]) || span_find(cell, ":"));
	*time_s = has_unit ? field_duration(cell, reader->roles.time_unit_s) : NAN;
	if (*time_s <= 1e15)
		return true;
	if (has(reader, AS_BUG) && span_among(cell, "never timeout t.o. t/o to inf ∞"))
		cell.length = 0;
	if (!sheet_number(&reader->table.sheet, cell, time_s))
		return false;
	/* To the microsecond: 1.1 hours must be 3960 s, not a hair beside the horizon. */
	if (reader->roles.time_unit_s != 1 && known(*time_s))
		*time_s = fmin(round(*time_s * reader->roles.time_unit_s * 1e6) / 1e6, 1e15);
	return true;
}

static void add_final_values(Account *account, const Sighting *row)
{
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
		if (fabs(account->totals.value[quantity] - row->value[quantity]) > 0)
			account->record.problem =
			    "the table gives the trial two different values, and has no time column to order them";
		account->totals.value[quantity] = known_or(row->value[quantity], account->totals.value[quantity]);
		account->has_totals |= known(row->value[quantity]);
	}
}

static void add_bug(Ledger *ledger, Account *account, Span bug, double time_s)
{
	account->has_bugs = account->bugs.labelled = true;
	if (bug.length && account->bugs.events.count < MOST_BUGS)
		bug_log_add(&ledger->arena, &account->bugs,
		            (BugEvent){text_printable(&ledger->arena, bug), NAN, known_or(time_s, INFINITY)});
}

static void read_values(PlainTable *reader, Parse *parse, Cells cells, Account *account)
{
	Sheet *sheet = &reader->table.sheet;
	Sighting row = sighting_at(NAN);
	double rate;
	bool any = false;
	if (!read_time(reader, cell_as(reader, cells, AS_TIME), &row.time_s))
		return;
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
		if (!sheet_number(sheet, cell_as(reader, cells, AS_EDGES + quantity), &row.value[quantity]) &&
		    quantity == QUANTITY_COVERAGE)
			return;
		any |= known(row.value[quantity]);
	}
	sheet_number(sheet, cell_as(reader, cells, AS_EXECUTIONS), &row.executions);
	if (sheet_number(sheet, cell_as(reader, cells, AS_RATE), &rate) && known(rate)) {
		account->rate_sum += rate;
		account->rate_count++;
	}
	if (known(row.value[QUANTITY_COVERAGE]))
		account->record.unit = reader->roles.unit == UNIT_EDGES && span_find(cell_as(reader, cells, AS_EDGES), "%")
		                           ? UNIT_PERCENT
		                           : reader->roles.unit;
	if (span_is(cell_as(reader, cells, AS_RULE), "step"))
		account->rule = RULE_STEP;
	if (has(reader, AS_BUG))
		add_bug(&reader->table.ledger, account, cell_as(reader, cells, AS_BUG), row.time_s);
	if (!has(reader, AS_TIME))
		add_final_values(account, &row);
	else if (any && known(row.time_s))
		account_add_row(account, &row, parse->line);
	else if (!has(reader, AS_BUG))
		parse_complain(parse, "the row has no %s", any ? "time" : "value");
}

static bool may_be_header(const PlainTable *reader, Cells cells)
{
	if (!reader->table.width)
		return true;
	Span value = cell_as(reader, cells, has(reader, AS_EDGES) ? AS_EDGES : AS_TIME);
	return !(value.length && is_digit(value.at[0]));
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	PlainTable *reader = state;
	if (may_be_header(reader, cells) && cells.count > 1 && is_header(cells, parse->settings)) {
		read_header(reader, parse, cells);
		return;
	}
	bool is_comment = span_starts(cells.at[0], "#") && cells.count != reader->table.width;
	if (!reader->table.width || is_comment || !table_row_fits(&reader->table, parse, cells, reader->needed))
		return;
	Account *account = account_of(reader, parse, cells);
	if (account)
		read_values(reader, parse, cells, account);
}

static void start(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_header, parse->settings), read_row, state);
}

static void release(void *state)
{
	map_free(&((PlainTable *)state)->rows_by_cell);
	table_release(state);
}

const Format plain_table_format = {"table", NULL,  ROLE_TABLE, FEED_LINES,         false,  sizeof(PlainTable),
                                   bid,     start, sheet_feed, table_finish_typed, release};
