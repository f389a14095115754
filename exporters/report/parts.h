/* Each table and figure of a report with its files, made on several threads. */
#pragma once

#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "exporters/document/document.h"
#include "exporters/report/folder.h"

typedef struct Part {
	/* What to make. */
	const TableSpec *table_spec;
	const FigureSpec *figure_spec;
	Subject subject;
	const char *stem;  /* of its files */
	const char *title; /* of a figure */
	bool is_of_report; /* a table that no command gives, and that has no CSV */
	/* What came of it. */
	Arena arena, analysis_arena;
	ReportFiles files;
	Buffer macros;
	const Table *data;  /* with a row for each finding; NULL where the data do not support it */
	Table *table;       /* the same in the shape for papers */
	NameList unprinted; /* its words that have no room under it in LaTeX */
	const Figure *figure;
	Picture picture;
	size_t pages;           /* of the figure */
	const char *latex_file; /* that a document inputs */
	bool needs_pgfplots;
	const char *problem; /* why there is none */
	bool is_refused;     /* and it is the user's mistake, not a lack in the data */
} Part;

typedef VEC(Part) PartList;

/* Is called by one thread at a time. */
typedef void StepListener(const char *what);

/* The result does not depend on the number of workers. */
PartList parts_make(Arena *arena, Analysis *analysis, Workers workers, StepListener *on_step);
/* NULL when there is none of that stem. */
Part *part_named(PartList parts, const char *stem);
void parts_free(PartList parts);
