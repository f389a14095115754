#include "importers/format/ledger.h"

#include "core/base/unicode.h"

/* Without the apostrophe that keeps a spreadsheet from reading a name as a formula. */
static const char *label_text(Arena *arena, Span label)
{
	bool guarded = label.length > 1 && label.at[0] == '\'' && label.at[1] && strchr("=+-@", label.at[1]);
	return label.length ? text_printable(arena, span_after(label, guarded)) : NULL;
}

Account *ledger_account(Ledger *ledger, Parse *parse, const Span label[LEVEL_COUNT], Span measurement)
{
	buffer_cut(&ledger->key, 0);
	for (Level level = 0; level <= LEVEL_COUNT; level++) {
		Span part = level < LEVEL_COUNT ? label[level] : measurement;
		buffer_append(&ledger->key, part.at, part.length);
		buffer_add_char(&ledger->key, 0);
	}
	MapEntry *entry = map_entry(&ledger->by_key, span_of_buffer(&ledger->key));
	if (entry->value)
		return entry->value;
	if (ledger->accounts.count >= MOST_TRIALS) {
		error_set(&parse->refusal, "the table has more trials than the limit of 1,000,000");
		return NULL;
	}
	Account *account = entry->value = ARENA_NEW(&ledger->arena, Account, 1);
	for (Level level = 0; level < LEVEL_COUNT; level++)
		account->record.label[level] = label_text(&ledger->arena, label[level]);
	if (measurement.length && !span_is(measurement, "own"))
		account->record.measurement = text_printable(&ledger->arena, measurement);
	account->totals = totals_unknown();
	VEC_PUSH(NULL, ledger->accounts, account);
	return account;
}

void account_add_row(Account *account, const Sighting *row, size_t line)
{
	VEC_PUSH(NULL, account->rows,
	         (LedgerRow){row->time_s,
	                     row->value[QUANTITY_COVERAGE],
	                     {(float)row->value[QUANTITY_CORPUS], (float)row->value[QUANTITY_CRASHES],
	                      (float)row->value[QUANTITY_BUGS]},
	                     (uint32_t)line});
	while (known(row->executions) && account->executions.count < account->rows.count)
		VEC_PUSH(NULL, account->executions,
		         account->executions.count + 1 == account->rows.count ? row->executions : NAN);
}

static int by_time(const void *a, const void *b)
{
	const LedgerRow *first = *(const LedgerRow *const *)a, *second = *(const LedgerRow *const *)b;
	if (first->time_s != second->time_s)
		return ORDER(first->time_s, second->time_s);
	double ours = known_or(first->coverage, -1), theirs = known_or(second->coverage, -1);
	return ours != theirs ? ORDER(ours, theirs) : ORDER(first, second);
}

/* Seeds keep the dates of their files, which may be far older than the run: it starts after that gap. */
static double run_start(const Account *account)
{
	double latest = 0, start = account->rows.at[0].time_s, before = start;
	VEC_EACH (row, account->rows)
		latest = fmax(latest, row->time_s);
	VEC_EACH (row, account->rows) {
		if (row->time_s - before > fmax(10 * (latest - row->time_s), 2 * 86400) && row != &VEC_LAST(account->rows))
			start = row->time_s;
		before = fmax(before, row->time_s);
	}
	return start;
}

static const Timeline *build_timeline(const Ledger *ledger, const Account *account, Parse *parse, Output *output)
{
	size_t count = account->rows.count;
	const LedgerRow **order = NEW(const LedgerRow *, count);
	bool rising = true;
	for (size_t i = 0; i < count; i++) {
		order[i] = &account->rows.at[i];
		rising = rising && (!i || by_time(&order[i - 1], &order[i]) < 0);
	}
	if (!rising && !ledger->from_file_dates)
		sort_items(order, count, sizeof(const LedgerRow *), by_time);
	double floor_s = ledger->from_file_dates ? run_start(account) : 0;
	TimelineBuilder builder = {
	    .rule = account->rule, .dated = fmax(order[0]->time_s, floor_s) >= 1e9, .open_ended = ledger->from_file_dates};
	for (size_t i = 0; i < count; i++) {
		const LedgerRow *row = order[i];
		size_t place = (size_t)(row - account->rows.at);
		if (i && row->time_s == order[i - 1]->time_s && fabs(row->coverage - order[i - 1]->coverage) > 0 &&
		    account->rule == RULE_LINE) {
			parse->line = row->line;
			parse_complain(parse, "the trial has another value at this time in line %u; the higher is used",
			               order[i - 1]->line);
		}
		timeline_add(&builder,
		             &(Sighting){fmax(row->time_s, floor_s),
		                         place < account->executions.count ? account->executions.at[place] : NAN,
		                         {row->coverage, row->others[0], row->others[1], row->others[2]}},
		             row->line);
	}
	const Timeline *timeline = output_timeline(output, &builder);
	timeline_builder_free(&builder);
	free(order);
	return timeline;
}

static Record close_account(const Ledger *ledger, Account *account, Parse *parse, Output *output)
{
	Arena *arena = output->arena;
	Record record = account->record;
	EACH (label, record.label, LEVEL_COUNT)
		*label = arena_string(arena, *label);
	record.seed = arena_string(arena, record.seed);
	record.measurement = arena_string(arena, record.measurement);
	if (record.problem)
		return record;
	if (account->rows.count)
		record.timeline = build_timeline(ledger, account, parse, output);
	if (account->rate_count > 0)
		account->totals.execs_per_s = account->totals.execs_as_written = account->rate_sum / account->rate_count;
	if (account->has_totals || (account->rate_count > 0 && record.timeline))
		record.totals = OUTPUT_KEEP(output, account->totals);
	if (account->has_bugs) {
		BugLog log = {.labelled = account->bugs.labelled};
		VEC_EACH (event, account->bugs.events)
			bug_log_add(arena, &log, *event);
		record.bugs = OUTPUT_KEEP(output, log);
	}
	if (!record.timeline && !record.totals && !record.bugs)
		record.problem = "no row of the trial has a usable time and value";
	return record;
}

void ledger_harvest(Ledger *ledger, Parse *parse, Output *output)
{
	if (parse_refused(parse))
		return;
	if (!ledger->accounts.count)
		error_set(&parse->refusal, "the table has a header and no usable rows");
	output->records.at = ARENA_NEW(output->arena, Record, ledger->accounts.count);
	output->records.capacity = ledger->accounts.count;
	VEC_EACH (account, ledger->accounts)
		VEC_PUSH(output->arena, output->records, close_account(ledger, *account, parse, output));
}

void ledger_free(Ledger *ledger)
{
	VEC_EACH (account, ledger->accounts) {
		free((*account)->rows.at);
		free((*account)->executions.at);
	}
	free(ledger->accounts.at);
	buffer_free(&ledger->key);
	map_free(&ledger->by_key);
	arena_free(&ledger->arena);
}
