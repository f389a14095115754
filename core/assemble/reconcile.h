/* Holds a fuzzer's rows against its totals, and against what a fuzzer can have written. */
#pragma once

#include "core/assemble/instance_data.h"

/* Completes rows that were cut, and adds a notice and an irregularity for whatever is odd. */
void reconcile_rows(Assembly *assembly, Instance *instance, const Placement *rows);
/* The curve with a last point at the value that was recorded for that time. */
void curve_go_on_to_end(Arena *arena, Curve *curve, double end_s);
