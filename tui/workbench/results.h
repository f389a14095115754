/* Tables and figures of the current analysis, each made once. Slow tables arrive without holding up a key. */
#pragma once

#include "core/figures/figures.h"
#include "tui/workbench/state.h"

typedef struct Result {
	const Table *table;  /* NULL while it is computed, or if the data cannot support it */
	const char *problem; /* in the latter case */
} Result;

/* `patient` waits a moment for it, which spares a flicker when it is the main thing on the screen. */
Result result_of(Workbench *bench, const TableSpec *spec, bool patient);
/* NULL if the data cannot support it. */
const Figure *figure_of(Workbench *bench, const char *kind, Subject subject);
/* To be called when the filter has changed. */
void rows_forget(Workbench *bench);
/* To be called when the analysis has changed. */
void results_forget(Workbench *bench);
/* Work that is still going on is not waited for, and keeps its memory. */
void results_free(Workbench *bench);
