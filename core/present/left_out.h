/* The list of trials left out that goes with every export. */
#pragma once

#include "core/present/table.h"

/* A verdict that a cell's trials bear on, and what it would be with every left-out trial put back. */
typedef struct AffectedVerdict {
	const Cell *cell, *other;
	const char *what;
	Verdict verdict, put_back;
} AffectedVerdict;

typedef VEC(AffectedVerdict) AffectedVerdicts;

void left_out_add(Table *table, const Member *member, const char *reason, AffectedVerdicts affected);
/* Every trial that is not included, with the summary's verdicts. */
void left_out_add_all(Table *table, Analysis *analysis);
