/* What trials found together, from their bitmaps. It describes whole trials and is never tested. */
#pragma once

#include "core/analysis/sample.h"

/* These are unknown, or empty, unless every selected trial has a bitmap and all are of one build. */
double cell_union(const Cell *cell, Selection selection);
/* The edges that no other config of the target found. */
double cell_unique(const Cell *cell);

typedef struct Overlap {
	double both, only_first, only_second;
} Overlap;

/* How the unions of two configs' included trials lie to each other. */
Overlap cells_overlap(const Cell *first, const Cell *second);
/* The mean union of 1, 2, ... n of the trials, over all ways to choose them. */
NumberList cell_union_growth(Arena *arena, const Cell *cell);
