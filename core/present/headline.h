/* The answer over all targets, in words that can be quoted. */
#pragma once

#include "core/claims/overall.h"

const char *headline(Arena *arena, const Analysis *analysis, const Overall *overall);
/* One for each config, by the first metric; none with a single target, whose own row says it all. */
NameList headlines(Arena *arena, Analysis *analysis);
