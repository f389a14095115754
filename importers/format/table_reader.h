/* The state of the readers of benchmarks' tables, which take rows as they come. */
#pragma once

#include "importers/format/series_set.h"
#include "importers/grid/sheet.h"

enum { MOST_TABLE_ROLES = 20 };

typedef struct TableReader {
	Sheet sheet;
	SeriesSet set;
	int column[MOST_TABLE_ROLES]; /* what each means is the format's business; -1 for none */
	size_t width;                 /* of the header; 0 before it */
	ConditionList conditions;     /* of --where */
} TableReader;

void table_take_header(TableReader *reader, const Parse *parse, Cells cells);

/* False when --where leaves the row out; and with a complaint, when it has more cells than the header or fewer than
 * `least`. */
bool table_row_fits(TableReader *reader, Parse *parse, Cells cells, size_t least);
void table_output(TableReader *reader, Parse *parse, Output *output);
/* A last line without an end may be cut, and is ignored. */
void table_finish(void *state, Parse *parse, Span tail, Output *output);
void table_release(void *state);
