/* The answer over all targets, in words that can be quoted. */
#pragma once

#include "core/claims/overall.h"
#include "core/present/table.h"

const char *headline(Arena *arena, const Analysis *analysis, const Overall *overall);
/* The same for one line; * stands for its reservations. */
const char *headline_in_brief(Arena *arena, const Analysis *analysis, const Overall *overall);
Gist headline_gist(Arena *arena, const Analysis *analysis, const Overall *overall);
/* "better on 11 and worse on 1" */
const char *headline_tally(Arena *arena, const Overall *overall, bool names_exceptions);
/* One for each config, by the first metric; none with a single target, whose own row says it all. */
NameList headlines(Arena *arena, Analysis *analysis);
