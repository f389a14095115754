/* The files that hold a measurement. `name` may be NULL. */
#pragma once

#include "runner/replay/measurement.h"

bool measured_is_timed(const MeasuredTrial *measured);
/* From afl-showmap. */
void measured_edges_write(Buffer *out, Arena *arena, const Measurement *measurement, const char *name);
/* From a coverage build. */
void measured_source_write(Buffer *out, Arena *arena, const MeasuredTarget *target, const char *name);
