#include "core/stats/bootstrap.h"

#include "core/stats/random.h"

#include <gsl/gsl_cdf.h>

static double resampled_center(gsl_rng *random, Sorted sample, bool mean, uint32_t *draws)
{
	size_t count = sample.count, seen = 0;
	memset(draws, 0, count * sizeof *draws);
	for (size_t i = 0; i < count; i++)
		draws[random_below(random, count)]++;
	double sum = 0, lower_middle = NAN;
	for (size_t i = 0; i < count; i++) {
		sum += draws[i] * sample.at[i];
		seen += draws[i];
		if (!known(lower_middle) && 2 * seen >= count)
			lower_middle = sample.at[i];
		if (!mean && 2 * seen > count)
			return (lower_middle + sample.at[i]) / 2;
	}
	return sum / (double)count;
}

Interval bootstrap_ratio(Sorted above, Sorted below, bool of_means, double alpha)
{
	gsl_rng *random = random_new();
	uint32_t *draws = NEW(uint32_t, MAX(above.count, below.count));
	double *ratios = NEW(double, BOOTSTRAP_RESAMPLES);
	EACH (ratio, ratios, BOOTSTRAP_RESAMPLES) {
		double top = resampled_center(random, above, of_means, draws);
		double bottom = resampled_center(random, below, of_means, draws);
		*ratio = top == bottom ? 1 : top / bottom;
	}
	double n = (double)MIN(above.count, below.count), tail = alpha / 2;
	if (of_means && n > 1)
		tail = gsl_cdf_ugaussian_Q(sqrt(n / (n - 1)) * gsl_cdf_tdist_Qinv(tail, 2 * (n - 1)));
	Sorted sorted = sort_values(ratios, BOOTSTRAP_RESAMPLES);
	Interval interval = {sorted_quantile(sorted, tail), sorted_quantile(sorted, 1 - tail)};
	free(ratios);
	free(draws);
	gsl_rng_free(random);
	return interval;
}
