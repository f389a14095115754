/* Jansson within a limit on memory. Wherever this is linked, Jansson's allocations cannot fail. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

#include <jansson.h>

typedef struct JsonFailure {
	json_error_t error; /* its position is set after a success too */
	bool over_limit;    /* the text may well be valid */
} JsonFailure;

/* Like json_loadb. A thread holds one such value at a time, and gives it back with json_release. */
json_t *json_parse(Span text, size_t flags, JsonFailure *failure);
void json_release(json_t *value);
/* Names the limit, or the fault and its line. Always false. */
bool json_refuse(const JsonFailure *failure, size_t lines_before, Error *error);
