/* Why the gate rules as it does. */
#pragma once

#include "core/claims/gate.h"

/* A clause; NULL for a pass. */
const char *gate_reason(Arena *arena, const Analysis *analysis, const GateRow *row);
