/* The theme and the glyphs that the user last chose in the workbench. */
#pragma once

#include "core/base/problem.h"

/* Either is NULL where none was chosen. */
typedef struct Looks {
	const char *theme, *glyphs;
} Looks;

Looks looks_recall(Arena *arena);
/* Keeps what was remembered for a field that is NULL. */
bool looks_remember(Looks looks, Error *error);
