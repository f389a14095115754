/* Whether two configs' counts of coverage mean the same. */
#pragma once

#include "core/analysis/analysis.h"

typedef enum GapKind { GAP_NONE, GAP_UNITS, GAP_MAP_SIZES, GAP_AT_EQUAL_CORPUS } GapKind;

/* The evidence that two cells are on unlike scales. */
typedef struct ScaleGap {
	GapKind kind;
	double figure[2]; /* each side's total_edges, or its median coverage */
	double corpus;    /* the size at which those medians were taken */
} ScaleGap;

/* Either cell may be NULL. */
ScaleGap scale_gap(const Settings *settings, const Cell *a, const Cell *b);
/* The evidence and the remedies, as a clause. */
const char *scale_gap_words(Arena *arena, ScaleGap gap, const Cell *a, const Cell *b);
/* Gives the members their coverage and the scope its unit, and marks the cells that are off its scale. */
void scales_settle(Analysis *analysis, Scope *scope);
