/* Centre and spread of a sample. */
#pragma once

#include "core/base/number.h"

/* Borrowed values in rising order, none of them unknown. */
typedef struct Sorted {
	const double *at;
	size_t count;
} Sorted;

/* Every figure is unknown for an empty sample. */
typedef struct Description {
	size_t count;
	double median, mean, q1, q3, iqr, min, max;
} Description;

typedef struct Interval {
	double low, high;
} Interval;

/* The range of a figure over rows or trials; start from no_extent(). */
typedef Interval Extent;

static inline Extent no_extent(void)
{
	return (Extent){NAN, NAN};
}

static inline void extent_add(Extent *extent, double value)
{
	*extent = (Extent){fmin(extent->low, value), fmax(extent->high, value)};
}

/* Sorts in place and drops the unknown values. */
Sorted sort_values(double *values, size_t count);
/* Linear interpolation, R's type 7. */
double sorted_quantile(Sorted sample, double share);
Description describe(Sorted sample);
/* Sorts in place. */
double median_of(double *values, size_t count);
/* The median absolute deviation, scaled to estimate a normal's standard deviation. */
double scaled_mad(Sorted sample);
/* The length of the run of equal values that starts at `from`. */
size_t sorted_run(Sorted sample, size_t from);
/* The sum of t^3 - t over the groups of t equal values. */
double tie_term(Sorted sample);
/* The rank of `value` from 1; ties share the mean rank. */
double mid_rank(Sorted sample, double value);
