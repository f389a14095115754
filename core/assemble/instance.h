/* What the files of one fuzzer process say together. */
#pragma once

#include "core/assemble/instance_data.h"

/* From the records of one measurement, which is NULL for the fuzzer's own. Of two that say the same, the first counts.
 */
Instance instance_read(Assembly *assembly, const Placement *const *parts, size_t count, const char *measurement);
/* Moves everything later by that much. */
void instance_shift(Arena *arena, Instance *instance, double shift_s);
