/* What each factor gives, and which factors need each other. */
#pragma once

#include "core/analysis/claim.h"
#include "core/stats/stratified.h"

/* One level against its factor's reference, or the interaction of two factors that have two levels each. */
typedef struct Effect {
	Claim claim;                  /* its config is the term: dict, stack=8 or dict:cmp */
	const Factor *factor, *other; /* the latter is NULL for a main effect */
	const char *level;            /* of a main effect */
	Estimate ratio;               /* above 1 is better; of an interaction, over the product of the two effects */
	size_t targets;               /* that count */
	Extent trials;                /* of the cells that count */
	NameList with_zero;           /* targets that an interaction skips, since they have no logarithm */
} Effect;

typedef VEC(Effect) EffectList;

/* Those that vary among the configs that are analysed, with only the levels that these have. */
FactorList analysis_factors(Arena *arena, const Analysis *analysis);
bool analysis_has_factors(const Analysis *analysis);
/* False, saying how to name some, where there are none, or two configs cannot be told apart by them. */
bool factors_check(const Analysis *analysis, Error *error);
/* By metric, the main effects first. Interactions that the design does not hold are left out. */
bool effects_analyse(Arena *arena, const Analysis *analysis, MetricList chosen, EffectList *effects, Error *error);
