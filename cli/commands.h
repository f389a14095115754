/* The commands. A new one is a file in this folder and a row in main.c. */
#pragma once

#include "cli/dataset.h"
#include "exporters/report/folder.h"
#include "tui/state/companion.h"

/* The error is printed when the status is STATUS_TROUBLE and it is set. */
typedef ExitStatus CommandRunner(Options *options, Error *error);

CommandRunner run_open, run_demo, run_table, run_gate, run_trend, run_plot, run_report, run_pack, run_bundle,
    run_measure, run_crashes, run_plan, run_help;

/* The companion may be NULL. */
bool open_workbench(const Options *options, Companion *companion, Error *error);
/* Writes a table as the options ask. With no name it is the summary, or the time to bug where there is no coverage. */
ExitStatus write_table(const char *name, Options *options, Error *error);
/* What --format says, else the extension of -o, else "text". */
const char *chosen_format(const Options *options);
bool write_output(const Options *options, const Buffer *content, Error *error);
/* CSV has no place for words, so what must not be missed goes to standard error. */
void warn_beside_csv(const Table *table);
/* These open the dataset, which the caller closes even on failure. */
bool write_pack(Dataset *dataset, Options *options, const char *path, Error *error);
bool make_report(Dataset *dataset, Options *options, ReportFiles *files, Error *error);
