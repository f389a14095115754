/* What the readers of coverage reports share. A report is one snapshot, with no time and no trial in it. */
#pragma once

#include "importers/format/format.h"

typedef enum Counted { COUNTED_BRANCHES, COUNTED_LINES, COUNTED_REGIONS, COUNTED_FUNCTIONS, COUNTED_KINDS } Counted;

/* Start from a zeroed one. */
typedef struct ReportSums {
	double covered[COUNTED_KINDS], found[COUNTED_KINDS];
} ReportSums;

/* The kind's unit, which names its measurement too. */
Unit counted_unit(Counted kind);
/* A measurement for each kind of which the program has any; the first is preferred. Refuses a report with none. */
void output_report(Output *output, Parse *parse, const ReportSums *sums);
