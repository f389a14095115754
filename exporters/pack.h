/* Writes a tarball of the statistics alone. The same files give the same bytes. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct Pack Pack;

/*
 * It is gathered in a file without a name, and goes to `path`, or - for standard output, when it is finished. The
 * extension picks the compression; gzip for one that says nothing. NULL if there is no room for that file.
 */
Pack *pack_open(const char *path, Error *error);
/* A small one, in memory. It is a zip file if the name ends in .xlsx. */
Pack *pack_new(const char *name, Buffer *out);
/* A file's content, or the path of the file that it is a link to, or neither for a folder. The context is the Pack. */
void pack_add(void *context, const char *path, const Span *content, const char *link);
/* The same for all that an open file holds, a piece at a time. */
void pack_add_file(void *context, const char *path, int descriptor);
/* Frees the pack, and writes it if `keep`. False if it is not written. */
bool pack_close(Pack *pack, bool keep, Error *error);

static inline bool pack_finish(Pack *pack, Error *error)
{
	return pack_close(pack, true, error);
}
