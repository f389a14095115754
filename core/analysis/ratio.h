/* "Keeps 90% of the bugs", "1.5 times as fast": the estimate of such a ratio. Whether it holds is for the gate to say.
 */
#pragma once

#include "core/analysis/comparison.h"

typedef struct Ratio {
	double value;
	Interval interval;
	bool of_means;
	const char *lack; /* why it has no value, or NULL */
} Ratio;

Ratio ratio_of(const Analysis *analysis, const Comparison *comparison);
