/* Tables that only the screen has, to go down into the code. Their rows name a file or a line in `bug`. */
#pragma once

#include "core/present/table.h"

typedef struct Listing {
	const char *title;
	bool is_scoped; /* it is about one file of one target */
	bool (*build)(Table *table, Analysis *analysis, const char *target, const char *file, Error *error);
} Listing;

extern const Listing files_listing, functions_listing, source_listing;

/* "kv.c:17" */
const char *source_place(Arena *arena, const char *file, double line);
