/* relcov and relscore, as the differential-coverage project defines them, over the branches of whole trials. */
#pragma once

#include "core/analysis/code.h"

typedef struct BranchUnions {
	CodeScope code;
	const uint64_t **words; /* for each cell of the scope; NULL for one without measured trials */
} BranchUnions;

BranchUnions branch_unions(Arena *arena, CodeScope code);
/* The median, over the cell's trials, of the share of the other's union that the trial covers. */
double relcov(const BranchUnions *unions, const Cell *cell, const Cell *other);
/* Over branches, the number of configs that never take one, times the share of the cell's non-empty trials that do. */
double relscore(const BranchUnions *unions, const Cell *cell);
