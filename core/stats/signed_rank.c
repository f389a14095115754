#include "core/stats/signed_rank.h"

#include <gsl/gsl_cdf.h>

/* The chance of each sum up to `highest` when every weight is taken with chance one half. The caller frees it. */
static double *sum_chances(const size_t *weights, size_t count, size_t highest)
{
	double *chances = NEW(double, highest + 1);
	chances[0] = ldexp(1, -(int)count);
	EACH (weight, weights, count)
		for (size_t sum = highest; sum >= *weight; sum--)
			chances[sum] += chances[sum - *weight];
	return chances;
}

double signed_rank_z(double positive_ranks, double count, double ties)
{
	double variance = count * (count + 1) * (2 * count + 1) / 24 - ties / 48;
	double distance = fabs(positive_ranks - count * (count + 1) / 4) - 0.5;
	return distance > 0 && variance > 0 ? distance / sqrt(variance) : 0;
}

double signed_rank_p(Sorted differences)
{
	double *sizes = NEW(double, differences.count);
	for (size_t i = 0; i < differences.count; i++)
		sizes[i] = differences.at[i] == 0 ? NAN : fabs(differences.at[i]);
	Sorted ranked = sort_values(sizes, differences.count);
	size_t *doubled_ranks = NEW(size_t, ranked.count), count = 0, positive = 0;
	EACH (difference, differences.at, differences.count)
		if (*difference != 0) {
			doubled_ranks[count] = (size_t)(2 * mid_rank(ranked, fabs(*difference)));
			positive += *difference > 0 ? doubled_ranks[count] : 0;
			count++;
		}
	double tail = 0;
	if (count <= MOST_PAIRS_FOR_EXACT_TEST) {
		size_t smaller = MIN(positive, count * (count + 1) - positive);
		double *chances = sum_chances(doubled_ranks, count, smaller);
		EACH (chance, chances, smaller + 1)
			tail += *chance;
		free(chances);
	} else {
		tail = gsl_cdf_ugaussian_Q(signed_rank_z((double)positive / 2, (double)count, tie_term(ranked)));
	}
	free(doubled_ranks);
	free(sizes);
	return fmin(1, 2 * tail);
}

/* How many of the smallest rank sums together have a chance of at most alpha / 2. */
static size_t sums_in_tail(size_t count, double alpha)
{
	double n = (double)count;
	if (count > MOST_PAIRS_FOR_EXACT_TEST)
		return (size_t)(n * (n + 1) / 4 - gsl_cdf_ugaussian_Qinv(alpha / 2) * sqrt(n * (n + 1) * (2 * n + 1) / 24));
	size_t *ranks = NEW(size_t, count), middle = count * (count + 1) / 4, sums = 0;
	for (size_t i = 0; i < count; i++)
		ranks[i] = i + 1;
	double *chances = sum_chances(ranks, count, middle), tail = chances[0];
	while (sums < middle && tail <= alpha / 2)
		tail += chances[++sums];
	free(chances);
	free(ranks);
	return sums;
}

/* How many Walsh averages are at most `limit`, and the largest of them. */
static size_t walsh_up_to(Sorted sample, double limit, double *largest)
{
	size_t count = 0, end = sample.count;
	*largest = -INFINITY;
	for (size_t i = 0; i < end; i++) {
		while (end > i && (sample.at[i] + sample.at[end - 1]) / 2 > limit)
			end--;
		if (end > i)
			*largest = fmax(*largest, (sample.at[i] + sample.at[end - 1]) / 2);
		count += end - i;
	}
	return count;
}

/* By bisection, so that the n(n + 1)/2 averages are never stored. */
static double walsh_average(Sorted sample, size_t rank)
{
	double low = sample.at[0] - 1, high = sample.at[sample.count - 1], largest;
	for (int step = 0; step < 100; step++) {
		double middle = (low + high) / 2;
		if (walsh_up_to(sample, middle, &largest) >= rank)
			high = largest;
		else
			low = middle;
	}
	return high;
}

Interval hodges_lehmann_interval(Sorted differences, double alpha)
{
	size_t count = differences.count, rank = sums_in_tail(count, alpha);
	if (!rank)
		return (Interval){NAN, NAN};
	return (Interval){walsh_average(differences, rank), walsh_average(differences, count * (count + 1) / 2 + 1 - rank)};
}
