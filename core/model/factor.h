/* What is varied among configs: a part that is on or off, or a parameter with several values. */
#pragma once

#include "core/model/fact.h"

enum { MOST_FACTORS = 20 };

typedef struct Factor {
	const char *name;
	NameList levels; /* the reference first */
} Factor;

typedef VEC(Factor) FactorList;

/* A config's place in a design. */
typedef struct Variant {
	const char *family; /* what it is a variant of; only those of one family are set against each other */
	FactList levels;    /* by factor; none for a config outside the design */
} Variant;

bool level_is_off(const char *level);
bool level_is_on(const char *level);
/* Unknown unless it is a number. */
double level_number(const char *level);
/* Whether its levels are off and on, in any of their spellings. */
bool factor_is_switch(const Factor *factor);
/* Adds the factor and the level where they are new. */
void factors_add(Arena *arena, FactorList *factors, const char *name, const char *level);
/* Moves a level that says off to the front. */
void factor_settle(Factor *factor);
/* "ours+dict+stack=8": a part that is off is not named. */
const char *variant_name(Arena *arena, Variant variant);
/* Whether they have one family, and the same level of every factor but that one, which may be NULL. */
bool variants_agree(const Variant *a, const Variant *b, const char *except);
