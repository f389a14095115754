/* The confidence band around a curve. */
#pragma once

#include "core/analysis/sample.h"

#define BAND_CONFIDENCE_LEVEL 0.95

/* Student's interval of a mean, or the order statistics that hold a median. Unknown where the sample is too small. */
Interval center_interval(Sorted sample, Center center);
/* With the count less one below the line; unknown for under two values. */
double standard_deviation(Sorted sample);
