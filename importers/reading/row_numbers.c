#include "importers/reading/row_numbers.h"

#include "importers/grid/fields.h"

#include <stdlib.h>

enum { ROWS_PER_ITEM = 512, ROWS_AHEAD = 32 * ROWS_PER_ITEM };

static bool read_time(const NumberReader *reader, Parse *parse, Clock clock, Span cell, double *time_s)
{
	if (reads_bugs(reader) && reader->words->says_never(cell))
		cell = (Span){"", 0};
	return clock_read(clock, reader->region->grid->style, parse, cell, time_s);
}

bool row_time(const NumberReader *reader, Parse *parse, size_t row, double *time_s)
{
	const int *column = reader->column;
	return read_time(reader, parse, reader->clock,
	                 region_cell(reader->region, row, column[column[ROLE_STEP] >= 0 ? ROLE_STEP : ROLE_TIME]), time_s);
}

/* Without such a column, the value is left as it is. */
static bool read_cell(const NumberReader *reader, Parse *parse, size_t row, Role role, double *value)
{
	const Region *region = reader->region;
	return reader->column[role] < 0 ||
	       read_number(region->grid->style, parse, region_cell(region, row, reader->column[role]), value);
}

/* A row that says that the bug was not found gives the time up to which it was missed. */
static bool read_bug_time(const NumberReader *reader, Parse *parse, size_t row, RowNumbers *numbers)
{
	const int *column = reader->column;
	double time_s = column[ROLE_STEP] < 0 ? numbers->sighting.time_s : NAN;
	if (column[ROLE_TIME_TO_BUG] >= 0 &&
	    !read_time(reader, parse, reader->bug_clock, region_cell(reader->region, row, column[ROLE_TIME_TO_BUG]),
	               &time_s))
		return false;
	numbers->bug_s = known_or(time_s, INFINITY);
	if (column[ROLE_FOUND] < 0)
		return true;
	Span cell = region_cell(reader->region, row, column[ROLE_FOUND]);
	double found = reader->words->truth_of(cell);
	if (!known(found))
		parse_complain(parse, "'%.*s' does not say whether the bug was found", (int)MIN(cell.length, 24), cell.at);
	numbers->bug_s = found > 0 ? time_s : INFINITY;
	if (found == 0 && time_s > 0)
		numbers->end_s = known_or(numbers->end_s, time_s);
	return known(found);
}

static RowNumbers read_row(const NumberReader *reader, Parse *parse, size_t row)
{
	const Region *region = reader->region;
	const int *column = reader->column;
	RowNumbers numbers = {sighting_at(NAN), NAN, NAN, NAN, NAN, COST_UNKNOWN};
	double *value = numbers.sighting.value, missed = 0;
	if (!row_time(reader, parse, row, &numbers.sighting.time_s) ||
	    !read_cell(reader, parse, row, ROLE_COVERAGE, &value[QUANTITY_COVERAGE]) ||
	    !read_cell(reader, parse, row, ROLE_MISSED, &missed))
		return numbers;
	if (column[ROLE_END] >= 0 && !clock_read(reader->end_clock, region->grid->style, parse,
	                                         region_cell(region, row, column[ROLE_END]), &numbers.end_s))
		return numbers;
	if (reads_bugs(reader) && !read_bug_time(reader, parse, row, &numbers))
		return numbers;
	for (Quantity quantity = QUANTITY_CORPUS; quantity < QUANTITY_COUNT; quantity++)
		read_cell(reader, parse, row, (Role)(ROLE_COVERAGE + quantity), &value[quantity]);
	value[QUANTITY_COVERAGE] = missed <= value[QUANTITY_COVERAGE] ? value[QUANTITY_COVERAGE] - missed : NAN;
	if (reader->more_crashes >= 0)
		value[QUANTITY_CRASHES] += known_or(region_number(region, row, reader->more_crashes), 0);
	if (column[ROLE_MAP_SIZE] >= 0)
		numbers.map_size = region_number(region, row, column[ROLE_MAP_SIZE]);
	read_cell(reader, parse, row, ROLE_EXECUTIONS, &numbers.sighting.executions);
	read_cell(reader, parse, row, ROLE_RATE, &numbers.rate);
	read_cell(reader, parse, row, ROLE_MEMORY, &numbers.cost.memory);
	read_cell(reader, parse, row, ROLE_CPU, &numbers.cost.cpu_s);
	numbers.usable = true;
	return numbers;
}

static void read_item(void *context, size_t item)
{
	const NumberReader *reader = context;
	size_t from = reader->from + item * ROWS_PER_ITEM;
	Parse parse = {0};
	for (size_t row = from; row < MIN(from + ROWS_PER_ITEM, reader->to); row++) {
		size_t complaints = parse.complaint_count;
		RowNumbers *numbers = &reader->ahead[row - reader->from];
		*numbers = read_row(reader, &parse, row);
		numbers->clean = parse.complaint_count == complaints && !parse_refused(&parse);
	}
}

static void read_ahead(NumberReader *reader, size_t row)
{
	reader->ahead = reader->ahead ? reader->ahead : memory_resize(NULL, ROWS_AHEAD, sizeof *reader->ahead);
	reader->from = row;
	reader->to = MIN(row + ROWS_AHEAD, reader->region->count);
	workers_share(reader->workers, (reader->to - row + ROWS_PER_ITEM - 1) / ROWS_PER_ITEM, read_item, reader);
}

RowNumbers row_numbers(NumberReader *reader, Parse *parse, size_t row)
{
	if (row >= reader->to && reader->workers.count > 1 && reader->region->count - row >= (size_t)8 * ROWS_PER_ITEM)
		read_ahead(reader, row);
	/* A row with a fault is read again, so that complaints come in order and only for rows that count. */
	bool is_ready = row < reader->to && reader->ahead[row - reader->from].clean;
	return is_ready ? reader->ahead[row - reader->from] : read_row(reader, parse, row);
}

void number_reader_free(NumberReader *reader)
{
	free(reader->ahead);
}
