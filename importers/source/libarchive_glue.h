/* What both users of libarchive's reader share. */
#pragma once

#include "importers/source/stream.h"

#include <archive.h>
#include <archive_entry.h>

/* A reader that knows no format and no filter yet. */
struct archive *archive_reader_new(void);
int archive_open_stream(struct archive *archive, Stream *stream);
/* Why the last call failed, or NULL. It does not return if that was for lack of memory. */
const char *archive_failure(struct archive *archive);
/* The data of the current entry. The archive stays the caller's. */
Stream *stream_from_entry(struct archive *archive);
