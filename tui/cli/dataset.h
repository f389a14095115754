/* The way from sources to an analysis, for commands that do it once. */
#pragma once

#include "core/present/table.h"
#include "importers/source/inventory.h"
#include "tui/cli/options.h"

typedef enum ExitStatus { STATUS_DONE, STATUS_VERDICT, STATUS_TROUBLE, STATUS_UNDECIDED } ExitStatus;

typedef struct Dataset {
	Study *study;
	Inventory *inventory;
	Campaign *campaign;
	Analysis *analysis;
	RankCache cache;
} Dataset;

/* Reads the sources and prints the warnings. `reading` may set a tap or ask for checksums. Close it even on failure. */
bool dataset_open(Dataset *dataset, const Options *options, ReadOptions reading, Error *error);
void dataset_close(Dataset *dataset);

/* False, naming the command, if a source is no directory. */
bool require_directories(NameList sources, const char *who, Error *error);
/* False if writing there would replace a source. `output` may be NULL. */
bool require_other_file(NameList sources, const char *output, Error *error);
/* False if --strict, or damage without --keep-going, forbids going on. */
bool notices_permit(NoticeList notices, const Options *options, Error *error);
/* A line on standard error, in the characters of the locale. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
