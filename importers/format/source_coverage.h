/* The file that `measure` writes for each target of a coverage build. fuzzstat-formats(5) defines it. */
#pragma once

#include "core/model/record.h"

#define SOURCE_COVERAGE_MAGIC "fuzzstat coverage "
enum { SOURCE_COVERAGE_VERSION = 3 }; /* 1 lacks the provenance, and 2 the regions */

/* The totals, in the order of their fields. */
typedef enum SourceTotal { TOTAL_BRANCHES, TOTAL_LINES, TOTAL_FUNCTIONS, TOTAL_REGIONS, TOTAL_COUNT } SourceTotal;

extern const Unit source_total_units[TOTAL_COUNT];
