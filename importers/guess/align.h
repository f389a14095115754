/* Lines up paths of unequal depth by the names that they share. */
#pragma once

#include "importers/guess/entry.h"

typedef struct PathLevel {
	const char **names; /* of each entry; empty where its path has no such level */
	bool is_outer, is_file;
} PathLevel;

typedef VEC(PathLevel) PathLevelList;

PathLevelList align_paths(Arena *arena, NamedSeriesList entries);
