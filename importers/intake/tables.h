/* From the grids of one file to its records: each table's reading is proposed, listed and applied. */
#pragma once

#include "importers/guess/columns.h"
#include "importers/reading/table_apply.h"

/* Start from {parse, output, writer}. */
typedef struct TableIntake {
	Parse *parse;
	Output *output;
	Writer writer;
	bool is_sure; /* it holds results, or was meant to */
	TableSeries series;
	Doubt doubt; /* of a table that gave nothing */
	Arena scratch;
} TableIntake;

/* These give the cause where nothing was read, else NULL. */
const char *intake_grid(TableIntake *intake, const Grid *grid, Keys keys);
const char *intake_records(TableIntake *intake, const Records *records);
/* Makes the records, or says why there are none, and frees the state. */
void intake_tables_finish(TableIntake *intake);
