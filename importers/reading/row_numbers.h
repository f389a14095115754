/* The numbers in a table's rows. They depend on no other row, so those of a large one are read ahead on all workers. */
#pragma once

#include "core/assemble/timeline.h"
#include "importers/grid/clock.h"
#include "importers/grid/lexicon.h"

typedef struct RowNumbers {
	Sighting sighting;
	double rate, map_size, end_s;
	double bug_s; /* INFINITY for never */
	Cost cost;
	bool usable; /* no time and no coverage is damaged */
	bool clean;  /* reading them drew no complaint */
} RowNumbers;

/* Fill in all up to the workers. */
typedef struct NumberReader {
	const Region *region;
	const Lexicon *words;
	int column[ROLE_COUNT]; /* -1 for none */
	int more_crashes;       /* a column that is added to the crashes, or -1 */
	Clock clock, bug_clock, end_clock;
	Workers workers;
	RowNumbers *ahead; /* of the rows from `from` to `to` */
	size_t from, to;
} NumberReader;

/* False, with a complaint or a refusal, for a damaged one. */
bool row_time(const NumberReader *reader, Parse *parse, size_t row, double *time_s);
/* Rows must come in rising order. */
RowNumbers row_numbers(NumberReader *reader, Parse *parse, size_t row);
void number_reader_free(NumberReader *reader);

static inline bool reads_bugs(const NumberReader *reader)
{
	return reader->column[ROLE_BUG] >= 0 || reader->column[ROLE_TIME_TO_BUG] >= 0 || reader->column[ROLE_FOUND] >= 0;
}
