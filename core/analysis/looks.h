/* The looks that a budget of trials allows, taken in the order of launch. */
#pragma once

#include "core/analysis/metrics.h"
#include "core/stats/sequential.h"

typedef enum Advice {
	ADVICE_GO_ON,
	ADVICE_STOP_BETTER,
	ADVICE_STOP_WORSE,
	ADVICE_MAY_STOP,
	ADVICE_STOP_FUTILE,
	ADVICE_BUDGET_SPENT
} Advice;

const char *advice_name(Advice advice);

/* False where --budget and --batch do not fit together. */
bool schedule_check(const Settings *settings, Error *error);
/* It has no looks without a budget. */
Schedule schedule_of(const Settings *settings);
/* A first side that is larger speaks for the config. */
Sequence look_at(const Analysis *analysis, const Sample *first_side, const Sample *second_side);
/* The trials a side at the latest look that both samples have reached. */
size_t latest_look(const Settings *settings, const Sample *first, const Sample *second);
/* Those that were launched first. */
Sample sample_at_look(Arena *arena, const Sample *sample, size_t trials);
/* Whether both have all their trials, though some may have died. Either may be NULL. */
bool budget_is_spent(const Settings *settings, const Cell *first, const Cell *second);
