/* The runner whose output the workbench shows, in `fuzzstat run`. */
#pragma once

#include <stdbool.h>

typedef enum CompanionState { COMPANION_AT_WORK, COMPANION_DONE, COMPANION_FAILED } CompanionState;

typedef struct Companion {
	CompanionState (*state)(void *context);
	void *context;
	bool is_to_stop; /* the user's answer on leaving */
} Companion;

static inline CompanionState companion_state(const Companion *companion)
{
	return companion ? companion->state(companion->context) : COMPANION_DONE;
}
