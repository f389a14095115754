/* A list that an option takes from a file, as @FILE. */
#pragma once

#include "core/base/problem.h"

/* Its lines, as if they had been typed with commas between. NULL if it cannot be read, or has none. */
const char *list_from_file(Arena *arena, const char *option, const char *path, Error *error);
