/* Files and the folders that hold them. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct TreeFile {
	const char *path;
	double size, disk_bytes, changed_unix_s;
} TreeFile;

typedef VEC(TreeFile) TreeFiles;

/* The regular files at or below a path, links followed, in byte order. `passes_over` is given each name, or is NULL. */
TreeFiles tree_files(Arena *arena, const char *path, bool (*passes_over)(const char *name));
/* The bytes that it takes on disk. */
double tree_bytes(const char *path);
/* Of a file or a folder, to a path that does not exist. The copy has no links, and its owner may write it. */
bool tree_copy(const char *from, const char *to, Error *error);
/* Without links, as far as it exists. */
const char *path_absolute(Arena *arena, const char *path);
/* Whether the path is that folder or lies below it. Both are absolute. */
bool path_is_within(const char *path, const char *folder);
/* The way from a folder to a path. Both are absolute. */
const char *path_from(Arena *arena, const char *folder, const char *path);
