/* What a run will do and cost. */
#pragma once

#include "runner/executors/backlog.h"

/* In a sentence or two. */
const char *forecast_words(Arena *arena, const Backlog *backlog);
/* The commands, and that. */
bool forecast_print(Runner *runner, Error *error);
