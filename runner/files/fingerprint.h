/* Whether a file or a folder is still what it was. */
#pragma once

#include "core/base/memory.h"

/* A file's SHA-256, or for a folder that of what `sha256sum` prints for all files below it, in byte order. Else NULL.
 */
const char *path_fingerprint(Arena *arena, const char *path);
/* Of the names, sizes and dates alone, so it is quick. */
const char *path_stamp(Arena *arena, const char *path);
