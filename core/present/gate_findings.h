/* The gate's result in words. */
#pragma once

#include "core/claims/gate.h"

/* First the ruling in one sentence; then what would decide it, the watched targets, dead trials and new bugs. */
NameList gate_findings(Arena *arena, Analysis *analysis, GateRows rows);
