/* Trials that were given one random seed make the same choices, and are not independent. */
#pragma once

#include "core/analysis/analysis.h"

/* Which included trials share a random seed with another of their config, as a clause; NULL if none does. */
const char *shared_random_seeds(Arena *arena, const Scope *scope);
