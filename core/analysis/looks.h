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
const Observation *in_order_of_launch(Arena *arena, const Sample *sample);
/* Those that were launched first. */
Sample sample_at_look(Arena *arena, const Sample *sample, size_t trials);
/* Though some may have died. */
bool has_all_trials(const Settings *settings, const Cell *cell);
/* Whether both have. Either may be NULL. */
bool budget_is_spent(const Settings *settings, const Cell *first, const Cell *second);
