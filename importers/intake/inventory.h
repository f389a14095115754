/* Everything that the sources hold, read on several threads. The result does not depend on their number. */
#pragma once

#include "core/model/study.h"
#include "importers/intake/batch.h"

typedef struct Inventory {
	Arena arena;
	BatchList batches;
	FileList files; /* by path */
	NameList source_names;
	Workers workers; /* that read it, and may assemble it */
	bool changed;    /* since the previous one */
} Inventory;

/*
 * What has not changed since `previous`, which may be NULL, is shared with it, and of a file that grew only the new
 * part is read. NULL when a source is missing, or reading was cancelled.
 */
Inventory *inventory_read(NameList sources, const ReadOptions *options, const Inventory *previous, Error *error);
/* Another owner of the same content. */
Inventory *inventory_share(const Inventory *inventory);
void inventory_free(Inventory *inventory);
