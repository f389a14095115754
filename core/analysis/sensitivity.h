/* The power of comparisons, in the unit of --effect. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/stats/power.h"

typedef struct Sensitivity {
	const Comparison *comparison;
	Power power; /* everything is unknown for a comparison without a test */
	bool paired; /* seeds were matched */
} Sensitivity;

typedef VEC(Sensitivity) SensitivityList;

/* Of the comparisons within the analysis's focus. It uses the cache's workers, whose number changes no result. */
SensitivityList sensitivity_of(Arena *arena, const Analysis *analysis, ComparisonList comparisons);
