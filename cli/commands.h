/* The commands. A new one is a file in this folder and a row in command_specs.c. */
#pragma once

#include "cli/dataset.h"
#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "exporters/report/folder.h"
#include "tui/state/companion.h"

/* The error is printed when the status is STATUS_TROUBLE and it is set. */
typedef ExitStatus CommandRunner(Options *options, Error *error);

CommandRunner run_open, run_demo, run_table, run_gate, run_trend, run_plot, run_report, run_pack, run_bundle,
    run_measure, run_crashes, run_plan, run_help;

typedef struct CommandSpec {
	const char *name, *operands;
	CommandRunner *run;
	const char *options;  /* that it takes */
	const char *settings; /* likewise, with "reading" for all that concern it; NULL where the output decides */
	const char *table;    /* that it writes, or NULL */
	const char *task;     /* in the first row of each */
	const char *title, *more, *example;
} CommandSpec;

/* The first has no name, and opens its sources. */
extern const CommandSpec command_specs[];
extern const size_t command_spec_count;
/* NULL when there is none of that name. */
const CommandSpec *command_named(const char *name);
NameList command_names(Arena *arena);
/* NULL, with a suggestion, when there is none of that name. */
const TableSpec *table_chosen(Arena *arena, const char *name, Error *error);
const FigureSpec *figure_chosen(Arena *arena, const char *name, Error *error);
NameList table_names(Arena *arena);
NameList figure_names(Arena *arena);

/* The companion may be NULL. */
bool open_workbench(const Options *options, Companion *companion, Error *error);
/* Writes a table as the options ask. With no name it is the summary, or the time to bug where there is no coverage. */
ExitStatus write_table(const char *name, Options *options, Error *error);
/* What --format says, else the extension of -o, else "text". */
const char *chosen_format(const Options *options);
bool goes_to_terminal(const Options *options);
/* 0 unless it goes to a terminal. */
int output_width(const Options *options);
bool write_output(const Options *options, const Buffer *content, Error *error);
/* CSV has no place for words, so what must not be missed goes to standard error. */
void warn_beside_csv(const Table *table);
/* These open the dataset, which the caller closes even on failure. */
bool write_pack(Dataset *dataset, Options *options, const char *path, Error *error);
bool make_report(Dataset *dataset, Options *options, ReportFiles *files, Error *error);
