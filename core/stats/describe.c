#include "core/stats/describe.h"

#include <gsl/gsl_statistics_double.h>

enum { MOST_FOR_INSERTION_SORT = 32 };

static void insertion_sort(double *values, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		double value = values[i];
		size_t at = i;
		for (; at && values[at - 1] > value; at--)
			values[at] = values[at - 1];
		values[at] = value;
	}
}

/* Several times as fast as GSL's heap sort, or as qsort. `spare` has room for half the values. */
static void merge_sort(double *values, size_t count, double *spare)
{
	if (count <= MOST_FOR_INSERTION_SORT) {
		insertion_sort(values, count);
		return;
	}
	size_t half = count / 2, left = 0, right = half;
	merge_sort(values, half, spare);
	merge_sort(values + half, count - half, spare);
	memcpy(spare, values, half * sizeof *values);
	for (double *out = values; left < half && right < count; out++) {
		bool takes_right = values[right] < spare[left];
		*out = takes_right ? values[right] : spare[left];
		right += takes_right;
		left += !takes_right;
	}
	memcpy(values + count - (half - left), spare + left, (half - left) * sizeof *values);
}

Sorted sort_values(double *values, size_t count)
{
	size_t kept = 0;
	for (size_t i = 0; i < count; i++)
		if (known(values[i]))
			values[kept++] = values[i];
	double *spare = kept > MOST_FOR_INSERTION_SORT ? NEW(double, kept / 2) : NULL;
	merge_sort(values, kept, spare);
	free(spare);
	return (Sorted){values, kept};
}

double sorted_quantile(Sorted sample, double share)
{
	if (!sample.count)
		return NAN;
	double place = share * (double)(sample.count - 1), part = place - floor(place);
	const double *below = sample.at + (size_t)place;
	/* Not GSL's weighted sum: that moves a tied value by a rounding error, and makes 0 times infinity of a miss. */
	if (part == 0 || below[0] == below[1])
		return below[0];
	return below[0] + part * (below[1] - below[0]);
}

Description describe(Sorted sample)
{
	double sum = 0;
	EACH (value, sample.at, sample.count)
		sum += *value;
	Description result = {.count = sample.count,
	                      .median = sorted_quantile(sample, 0.5),
	                      .mean = sample.count ? sum / (double)sample.count : NAN,
	                      .q1 = sorted_quantile(sample, 0.25),
	                      .q3 = sorted_quantile(sample, 0.75),
	                      .min = sorted_quantile(sample, 0),
	                      .max = sorted_quantile(sample, 1)};
	result.iqr = result.q3 - result.q1;
	return result;
}

double median_of(double *values, size_t count)
{
	return sorted_quantile(sort_values(values, count), 0.5);
}

double scaled_mad(Sorted sample)
{
	if (!sample.count)
		return NAN;
	double *work = NEW(double, sample.count);
	double mad = gsl_stats_mad(sample.at, 1, sample.count, work);
	free(work);
	return mad;
}

size_t sorted_run(Sorted sample, size_t from)
{
	size_t end = from + 1;
	while (end < sample.count && sample.at[end] == sample.at[from])
		end++;
	return end - from;
}

double tie_term(Sorted sample)
{
	double term = 0;
	for (size_t i = 0, run; i < sample.count; i += run) {
		run = sorted_run(sample, i);
		term += (double)run * (double)run * (double)run - (double)run;
	}
	return term;
}

static size_t count_below(Sorted sample, double value, bool or_equal)
{
	size_t low = 0, high = sample.count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (sample.at[middle] < value || (or_equal && sample.at[middle] == value))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

double mid_rank(Sorted sample, double value)
{
	return (double)(count_below(sample, value, false) + count_below(sample, value, true) + 1) / 2;
}
