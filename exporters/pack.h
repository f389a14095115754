/* Writes a tarball of the statistics alone. The same files give the same bytes. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct Pack Pack;

/* The name's extension picks the compression; gzip for one that says nothing. */
Pack *pack_new(const char *name, Buffer *out);
/* A file's content, or the path of the file that it is a link to, or neither for a folder. The context is the Pack. */
void pack_add(void *context, const char *path, const Span *content, const char *link);
/* Frees the pack. False if anything could not be added. */
bool pack_finish(Pack *pack, Error *error);
