/* What a name in a path, a key or a column stands for. */
#pragma once

#include <stdbool.h>

typedef enum Role {
	ROLE_CONFIG,
	ROLE_TARGET,
	ROLE_TRIAL,
	ROLE_MEASUREMENT, /* one of several ways in which the same trials were measured */
	ROLE_COVERAGE,    /* this and the next three are in the order of Quantity */
	ROLE_CORPUS,
	ROLE_CRASHES,
	ROLE_BUG_COUNT,
	ROLE_TIME,
	ROLE_RATE,
	ROLE_EXECUTIONS,
	ROLE_STEP,
	ROLE_MEMORY,
	ROLE_CPU,
	ROLE_SEED,
	ROLE_BUG,
	ROLE_TIME_TO_BUG,
	ROLE_FOUND,
	ROLE_END,
	ROLE_RULE,
	ROLE_MISSED, /* is taken from the coverage, which is then a total */
	ROLE_MAP_SIZE,
	ROLE_MACHINE,
	ROLE_START,
	ROLE_PROVENANCE, /* as `measure` writes it */
	ROLE_FACTOR,     /* a part of the config, with levels of its own */
	ROLE_FILTER,
	ROLE_IGNORED,
	ROLE_NONE, /* of a name, until the paths and the other names settle it */
} Role;

#define ID_ROLES ROLE_MEASUREMENT /* the number of parts in a trial's id */
#define NAME_ROLES ROLE_COVERAGE  /* the number of roles that tell series apart */
#define ROLE_COUNT ROLE_NONE

/* Whether --column adds to the names that it has given this role. */
static inline bool role_repeats(Role role)
{
	return role == ROLE_IGNORED || role == ROLE_FACTOR;
}

/* As --column calls it; NULL for one that it cannot give. */
const char *role_name(Role role);

/* ROLE_NONE when there is none of that name. */
Role role_named(const char *name);
/* What a column with that role holds, as in "the config". */
const char *role_words(Role role);
