/* The entries of a plan file, however an editor has saved it. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

/* A section's heading has no key, and the text between its brackets as its value. */
typedef struct PlanLine {
	const char *key, *value;
	int number;
} PlanLine;

typedef VEC(PlanLine) PlanLines;

/* As UTF-8 with plain line ends; NULL if it cannot be read or is over the limit. */
const char *plan_text_read(Arena *arena, const char *path, Error *error);
/* Keys are in lower case, but for what follows "env.". */
bool plan_lines_parse(Arena *arena, const char *path, const char *text, PlanLines *lines, Error *error);
