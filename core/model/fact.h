/* A name with a value. */
#pragma once

#include "core/base/text.h"

typedef struct Fact {
	const char *name, *value;
} Fact;

typedef VEC(Fact) FactList;

/* NULL when there is none of that name. */
static inline const char *fact_named(FactList facts, const char *name)
{
	VEC_EACH (fact, facts)
		if (text_equal(fact->name, name))
			return fact->value;
	return NULL;
}

static inline void fact_put(Arena *arena, FactList *facts, const char *name, const char *value)
{
	VEC_EACH (fact, *facts)
		if (text_equal(fact->name, name)) {
			fact->value = value;
			return;
		}
	VEC_PUSH(arena, *facts, (Fact){name, value});
}
