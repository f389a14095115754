#include "importers/reading/row_numbers.h"

#include "importers/grid/fields.h"

enum { ROWS_PER_ITEM = 1024, ROWS_AHEAD = 32 * ROWS_PER_ITEM };

bool row_time(const NumberReader *reader, Parse *parse, size_t row, double *time_s)
{
	const int *column = reader->plan->column;
	const Grid *grid = reader->plan->region.grid;
	Span cell = grid_cell(grid, row, column[column[ROLE_STEP] >= 0 ? ROLE_STEP : ROLE_TIME]);
	if (column[ROLE_BUG] >= 0 && span_among(cell, "never timeout t.o. t/o to inf ∞"))
		cell = (Span){"", 0};
	return clock_read(reader->clock, grid->style, parse, cell, time_s);
}

/* Without such a column, the value is left as it is. */
static bool read_cell(const Grid *grid, Parse *parse, size_t row, int column, double *value)
{
	return column < 0 || read_number(grid->style, parse, grid_cell(grid, row, column), value);
}

static double plain_number(const Grid *grid, size_t row, int column)
{
	return column < 0 ? NAN : field_number(grid_cell(grid, row, column), '.');
}

static RowNumbers read_row(const NumberReader *reader, Parse *parse, size_t row)
{
	const TablePlan *plan = reader->plan;
	const Grid *grid = plan->region.grid;
	RowNumbers numbers = {sighting_at(NAN), NAN, plain_number(grid, row, plan->denominator)};
	double *value = numbers.sighting.value, missed = 0;
	if (!row_time(reader, parse, row, &numbers.sighting.time_s))
		return numbers;
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (!read_cell(grid, parse, row, plan->column[ROLE_COVERAGE + quantity], &value[quantity]) &&
		    quantity == QUANTITY_COVERAGE)
			return numbers;
	if (!read_cell(grid, parse, row, plan->missed, &missed))
		return numbers;
	value[QUANTITY_COVERAGE] = missed <= value[QUANTITY_COVERAGE] ? value[QUANTITY_COVERAGE] - missed : NAN;
	value[QUANTITY_CRASHES] += known_or(plain_number(grid, row, plan->more_crashes), 0);
	read_cell(grid, parse, row, plan->column[ROLE_EXECUTIONS], &numbers.sighting.executions);
	read_cell(grid, parse, row, plan->column[ROLE_RATE], &numbers.rate);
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
	reader->to = MIN(row + ROWS_AHEAD, reader->plan->region.to);
	workers_share(reader->workers, (reader->to - row + ROWS_PER_ITEM - 1) / ROWS_PER_ITEM, read_item, reader);
}

RowNumbers row_numbers(NumberReader *reader, Parse *parse, size_t row)
{
	if (row >= reader->to && reader->workers.count > 1 && reader->plan->region.to - row >= (size_t)4 * ROWS_PER_ITEM)
		read_ahead(reader, row);
	/* A row with a fault is read again, so that complaints come in order and only for rows that count. */
	bool is_ready = row < reader->to && reader->ahead[row - reader->from].clean;
	return is_ready ? reader->ahead[row - reader->from] : read_row(reader, parse, row);
}

void number_reader_free(NumberReader *reader)
{
	free(reader->ahead);
}
