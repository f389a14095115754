/* Times that are the dates of a fuzzer's input files, as ProFuzzBench takes them. */
#pragma once

#include "importers/format/draft.h"

/* Moves the seeds, which keep older dates, to the run's start, and puts dates that are far out of order in order. The
 * series is then added to `reordered`. */
void file_dates_repair(Draft *draft, Output *output, NameList *reordered);
