/* Takes a stream through its layers of compression to an archive or to a format's reader. */
#pragma once

#include "importers/intake/batch.h"

typedef struct FileReader FileReader;

/* Whatever goes wrong ends up in the batch. The stream stays the caller's. */
void intake_stream(Intake *intake, const char *path, Stream *stream);
/* Goes on with a file that has grown, and takes the reader over. False, having done nothing, if the file was rewritten.
 */
bool intake_appended(Intake *intake, const char *path, FileReader *reader, int descriptor);
