/* The numbers in a plan's rows. They depend on no other row, so those of a large table are read ahead on all workers.
 */
#pragma once

#include "importers/reading/plan.h"

typedef struct RowNumbers {
	Sighting sighting;
	double rate, map_size;
	bool usable; /* neither the time nor the coverage is damaged */
	bool clean;  /* reading them drew no complaint */
} RowNumbers;

/* Start from {plan, clock, workers}. */
typedef struct NumberReader {
	const TablePlan *plan;
	Clock clock;
	Workers workers;
	RowNumbers *ahead; /* of the rows from `from` to `to` */
	size_t from, to;
} NumberReader;

/* False, with a complaint or a refusal, for a damaged one. */
bool row_time(const NumberReader *reader, Parse *parse, size_t row, double *time_s);
/* Rows must come in rising order. */
RowNumbers row_numbers(NumberReader *reader, Parse *parse, size_t row);
void number_reader_free(NumberReader *reader);
