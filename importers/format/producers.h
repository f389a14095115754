/* Fuzzers whose tables, JSON or logs differ from any other only in the names of their fields. */
#pragma once

#include "importers/grid/grid.h"

#include <jansson.h>

typedef struct Producer {
	const char *name;
	const char *signature;         /* it has all of these fields */
	const char *names[ROLE_COUNT]; /* those that each field may have, the likeliest first */
	const char *more_crashes;      /* a second count that is added to the first */
	Unit unit;
	/* Its coverage is a ratio with a name of the author's choice, and each client reports its own: the highest counts.
	 */
	bool clients_take_turns;
	bool (*flatten_json)(Records *records, json_t *value); /* false, having done nothing, for another's JSON */
} Producer;

/* NULL where the names are none's. */
const Producer *producer_of(NameList names);
/* Fills the open record if the value is one that some producer nests in its own way. */
bool producer_flatten_json(Records *records, json_t *value);
bool libafl_flatten_json(Records *records, json_t *value);
