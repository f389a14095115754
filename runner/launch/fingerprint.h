/* Hashes and sizes of files and folders. */
#pragma once

#include "core/base/memory.h"

/*
 * A file's SHA-256, or for a folder that of what `sha256sum` prints for all files below it, in byte order of their
 * paths. NULL for anything else, and for a folder that holds `output`, which keeps changing.
 */
const char *path_fingerprint(Arena *arena, const char *path, const char *output);
/* The bytes that a folder takes on disk. */
double folder_bytes(const char *path);
