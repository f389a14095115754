/* One snapshot, for a command: with its progress and its notices on standard error. */
#pragma once

#include "core/present/table.h"
#include "tui/cli/options.h"
#include "tui/workspace/snapshot.h"

typedef enum ExitStatus { STATUS_DONE, STATUS_VERDICT, STATUS_TROUBLE, STATUS_UNDECIDED } ExitStatus;

typedef struct Dataset {
	Study *study;
	Data *data;
	Snapshot *snapshot;
	RankCache cache;
	/* Borrowed from those. */
	const Inventory *inventory;
	const Campaign *campaign;
	Analysis *analysis;
} Dataset;

/* Reads the sources and prints the warnings. `reading` may set a tap or ask for checksums. Close it even on failure. */
bool dataset_open(Dataset *dataset, const Options *options, ReadOptions reading, Error *error);
void dataset_close(Dataset *dataset);

/* False if --strict, or damage without --keep-going, forbids going on. */
bool notices_permit(NoticeList notices, const Options *options, Error *error);
/* A line on standard error, in the characters of the locale. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
