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
