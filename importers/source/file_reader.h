/* Takes a stream through its layers of compression to an archive or to a format's reader. */
#pragma once

#include "importers/source/batch.h"

typedef struct FileReader FileReader;

/* Whatever goes wrong ends up in the batch. The stream stays the caller's. */
void intake_stream(Intake *intake, const char *path, Stream *stream);
/* A file that could not be opened, or a link to nothing. */
void intake_unreadable(Intake *intake, const char *path, const char *cause);
/* Goes on with a file that has grown, and takes the reader over. False, having done nothing, if the file was rewritten.
 */
bool intake_appended(Intake *intake, const char *path, FileReader *reader, int descriptor);
void file_reader_free(FileReader *reader);
