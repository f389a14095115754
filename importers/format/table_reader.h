/* The state of every reader of tables. */
#pragma once

#include "importers/format/ledger.h"
#include "importers/format/sheet.h"

enum { MOST_TABLE_ROLES = 20 };

typedef struct TableReader {
	Sheet sheet;
	Ledger ledger;
	int column[MOST_TABLE_ROLES]; /* what each means is the format's business; -1 for none */
	size_t width;                 /* of the header; 0 before it */
} TableReader;

/* False, with a complaint, when the row has more cells than the header, or fewer than `least`. */
bool table_row_fits(const TableReader *reader, Parse *parse, Cells cells, size_t least);
/* For tables that programs write: a last line without an end may be cut, and is ignored. */
void table_finish_written(void *state, Parse *parse, Span tail, Output *output);
/* For tables that people write, which need no final newline. */
void table_finish_typed(void *state, Parse *parse, Span tail, Output *output);
void table_release(void *state);
