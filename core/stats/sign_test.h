/* The exact two-sided sign test. */
#pragma once

#include "core/stats/describe.h"
#include <stddef.h>

/* Ties are dropped by the caller. With no wins and no losses, p is 1. */
double sign_test(size_t wins, size_t losses);

/* The fewest losses among that many pairs with which p is not under the level. */
size_t sign_test_too_many_losses(size_t pairs, double level);
/* The medians that the test does not reject at that level; unknown when there are too few pairs for any bound. */
Interval sign_interval(Sorted differences, double level);
