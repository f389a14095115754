/* Collects a table's rows, which come in any order, by trial and measurement. */
#pragma once

#include "core/base/map.h"
#include "importers/format/format.h"

typedef struct LedgerRow {
	double time_s, coverage;
	float others[QUANTITY_COUNT - 1]; /* small counts: the corpus, crashes and bugs */
	uint32_t line;
} LedgerRow;

typedef struct Account {
	Record record; /* its labels, seed, measurement, unit and problem */
	VEC(LedgerRow) rows;
	NumberList executions; /* empty, or one for each row */
	Totals totals;
	BugLog bugs;
	double rate_sum, rate_count;
	Rule rule;
	bool has_totals, has_bugs;
} Account;

typedef struct Ledger {
	Arena arena;
	Map by_key;
	Buffer key;
	VEC(Account *) accounts;
	bool from_file_dates; /* times are Unix dates in the order of the rows, and the last row is not the end */
} Ledger;

/* An empty label is left to the path. NULL, with a refusal, past the limit on trials. */
Account *ledger_account(Ledger *ledger, Parse *parse, const Span label[LEVEL_COUNT], Span measurement);
void account_add_row(Account *account, const Sighting *row, size_t line);
/* A record for each account, or a refusal if there is none. */
void ledger_harvest(Ledger *ledger, Parse *parse, Output *output);
void ledger_free(Ledger *ledger);
