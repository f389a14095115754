/* The looks that a budget of trials allows, taken in the order of launch. */
#pragma once

#include "core/analysis/metrics.h"
#include "core/stats/sequential.h"

typedef enum Advice {
	ADVICE_GO_ON,
	ADVICE_STOP_BETTER,
	ADVICE_STOP_WORSE,
	ADVICE_MAY_STOP,
	ADVICE_BUDGET_SPENT
} Advice;

/* False where --budget and --batch do not fit together. */
bool schedule_check(const Settings *settings, Error *error);
/* It has no looks without a budget. */
Schedule schedule_of(const Settings *settings);
/* A first side that is larger speaks for the config. */
Sequence look_at(const Analysis *analysis, const Sample *first_side, const Sample *second_side);
Advice advice_of(const Settings *settings, Sequence sequence, bool significant);
