/* The power of one comparison, in the unit of --effect. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/stats/power.h"

/* Everything is unknown for a comparison without a test. `paired` says whether seeds were matched. */
Power comparison_power(const Analysis *analysis, const Comparison *comparison, bool *paired);
