/* One snapshot, for a command: with its progress and its notices on standard error. */
#pragma once

#include "cli/options.h"
#include "core/present/table.h"
#include "workspace/snapshot.h"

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
/* The same for a trend: each entry of the folder is a version, and there is no baseline. */
bool dataset_open_history(Dataset *dataset, Options *options, Error *error);
void dataset_close(Dataset *dataset);
