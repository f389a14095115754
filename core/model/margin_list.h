/* --margin: how much a config may lose, or must gain. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct Margin {
	const char *name; /* of a metric or a target; NULL for all others */
	double value;     /* the ratio to keep, or the percentage that may be lost */
	bool is_tolerance;
} Margin;

typedef VEC(Margin) MarginList;

/* "0.9", or "5%,execs=20%,lua=10%". */
bool margins_parse(Arena *arena, const char *text, MarginList *margins, Error *error);
