/* Why the gate rules as it does. */
#pragma once

#include "core/claims/gate.h"

/* A clause; NULL for a pass. */
const char *gate_reason(Arena *arena, const Analysis *analysis, const GateRow *row);

/* What a reader must know of a row beside its figures and its ruling, as clauses; may be empty. */
const char *gate_note(Arena *arena, const Analysis *analysis, const GateRow *row);
