/* The exact two-sided sign test. */
#pragma once

#include "core/stats/describe.h"
#include <stddef.h>

/* Ties are dropped by the caller. With no wins and no losses, p is 1. */
double sign_test(size_t wins, size_t losses);

/* The medians that the test does not reject at that level; unknown when there are too few pairs for any bound. */
Interval sign_interval(Sorted differences, double level);
