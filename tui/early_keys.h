/* Keys that were typed before there was anything for them to act on. */
#pragma once

#include "tui/state/state.h"

typedef struct EarlyKeys {
	VEC(uint32_t) keys;
	size_t replayed;
} EarlyKeys;

/* Whether it has the tables that any key may act on. */
bool workbench_is_ready(Workbench *bench);
/* Dispatches the input, or keeps it for later. */
void early_keys_take(EarlyKeys *early, Workbench *bench, Input input);
/* Whether the first that is kept can be dispatched. */
bool early_keys_are_due(const EarlyKeys *early, Workbench *bench);
void early_keys_replay_one(EarlyKeys *early, Workbench *bench);
