/* Friedman's test of several treatments over blocks, and Nemenyi's critical difference. */
#pragma once

#include <stddef.h>

/*
 * `values` has a row of `treatments` for each block. The highest value gets rank 1 and ties share the mean rank.
 * Fills `mean_ranks` and returns p: exact where friedman_exact_p is, else by chi-square with the correction for ties.
 */
double friedman_p(const double *values, size_t blocks, size_t treatments, double *mean_ranks);
/* Two mean ranks differ at level alpha when they are further apart than this. */
double nemenyi_difference(size_t blocks, size_t treatments, double alpha);
