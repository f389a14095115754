/* Walks folders and reads files, with one queue of work for all threads. */
#pragma once

#include "importers/intake/batch.h"

typedef struct Root {
	const char *disk_path; /* "-" for standard input */
	const char *name;
} Root;

/* The batches, in no particular order. `changed` tells whether they differ from `previous`, which may be NULL. */
BatchList crawl(Arena *arena, const Root *roots, size_t count, const ReadOptions *options, const BatchList *previous,
                bool *changed);
