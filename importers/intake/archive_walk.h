/* Reads an archive's entries as they stream by, and notices damage that libarchive lets pass. */
#pragma once

#include "importers/intake/batch.h"

/* An ISO image has its mark that far in. */
enum { ARCHIVE_HEAD_BYTES = 32774 };

bool looks_like_archive(Span head);
/* Takes each regular file, which may be an archive again. */
typedef void EntryReader(Intake *intake, const char *path, Stream *content);

void intake_archive(Intake *intake, const char *path, Stream *stream, EntryReader *read_file);
