/* Walks folders and reads files, with one queue of work for all threads. */
#pragma once

#include "importers/source/inventory.h"

typedef struct Root {
	const char *disk_path; /* "-" for standard input */
	const char *name;
} Root;

/* Adds the batchs, in no particular order, and sets `changed`. */
void crawl(Inventory *inventory, const Root *roots, size_t count, const ReadOptions *options,
           const Inventory *previous);
