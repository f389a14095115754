/* What a run will do and cost. */
#pragma once

#include "core/analysis/analysis.h"
#include "runner/executors/backlog.h"

/* In a sentence or two. */
const char *forecast_words(Arena *arena, const Backlog *backlog);
/* False for a plan with a batch that no result could decide, unless its trials have begun. */
bool forecast_has_hope(const Runner *runner, Error *error);
/* The commands, what they cost, and with a pilot, which may be NULL, what they would find. */
bool forecast_print(Runner *runner, const Analysis *pilot, Error *error);
