/* What both users of libarchive's reader share. */
#pragma once

#include "importers/source/stream.h"

#include <archive.h>
#include <archive_entry.h>

int archive_open_stream(struct archive *archive, Stream *stream);
/* The data of the current entry. The archive stays the caller's. */
Stream *stream_from_entry(struct archive *archive);
