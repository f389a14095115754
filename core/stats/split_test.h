/*
 * Where each sample is split by its own ranks in a second quantity, the U test within a group is too bold: it takes the
 * groups' bounds as fixed. This one finds how much A12 varies by resampling both samples and splitting them anew.
 */
#pragma once

#include "core/stats/series.h"

/*
 * Each side is ordered by x, which it is split by; y is compared. `group` counts from 0. Two-sided, and unknown where
 * y does not follow x, so that the U test is right as it is.
 */
double split_test_p(PointList first, PointList second, size_t group, size_t groups);
