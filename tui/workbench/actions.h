/* Every key. The help screen and the bottom bar are made from this table. */
#pragma once

#include "tui/workbench/state.h"

enum { MOST_KEYS = 8 };

typedef struct Action {
	uint32_t keys[MOST_KEYS];
	const char *shown; /* the keys, in the help */
	const char *bar;   /* key and label in the bottom bar, with a tab between */
	const char *help;
	void (*run)(Workbench *bench, uint32_t key);
} Action;

extern const Action actions[];
extern const size_t action_count;

/* NULL for a key that does nothing. */
const Action *action_for(uint32_t key);
/* False, with a message, if the name is none of the themes and no theme file. */
bool use_theme(Workbench *bench, const char *name, Error *error);
