/* The value of an environment variable may be a secret. Unless it is known to set up a fuzzer, only its hash is kept.
 */
#pragma once

#include "core/model/plan.h"

#define HIDDEN_PREFIX "sha256:"

/* Whether a field of that name may hold a variable's secret. */
bool may_name_secret(Span name);
/* Each of these leaves alone what is hidden already. */
const char *variable_value(Arena *arena, Span name, Span value);
/* Hides the values in whatever looks like a variable's assignment. */
void add_without_secrets(Buffer *out, Span text);
/* As a manifest keeps it. It borrows what is the same. */
Plan plan_without_secrets(Arena *arena, const Plan *plan);
