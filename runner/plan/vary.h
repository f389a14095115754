/* The keys vary.NAME and design: from one section of a plan to a config for each combination of levels. */
#pragma once

#include "core/base/problem.h"
#include "core/model/plan.h"

#define VARY_PREFIX "vary."

typedef struct Variation {
	size_t section; /* its place among the configs as they are written */
	int line;
	Factor factor;
	FactList words; /* that each label stands for */
} Variation;

typedef VEC(Variation) VariationList;

/* Reads the levels of `name`. The error has the cause alone. */
bool variation_parse(Arena *arena, const char *name, const char *text, Variation *variation, Error *error);
/* Replaces the configs that vary, and lists the plan's factors. On failure, `line` is that of the cause. */
bool variations_expand(Arena *arena, Plan *plan, VariationList variations, int *line, Error *error);
