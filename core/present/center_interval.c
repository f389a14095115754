#include "config.h"

#include "core/present/center_interval.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

double standard_deviation(Sorted sample)
{
	return sample.count > 1 ? gsl_stats_sd(sample.at, 1, sample.count) : NAN;
}

Interval center_interval(Sorted sample, Center center)
{
	double tail = (1 - BAND_CONFIDENCE_LEVEL) / 2, count = (double)sample.count;
	if (sample.count < 2)
		return no_extent();
	if (center == CENTER_MEAN) {
		double mean = describe(sample).mean,
		       reach = gsl_cdf_tdist_Qinv(tail, count - 1) * standard_deviation(sample) / sqrt(count);
		return (Interval){mean - reach, mean + reach};
	}
	/* The k-th value from each end, for the largest k with P(Binomial(n, 1/2) < k) within the tail. */
	unsigned rank = 0;
	while (gsl_cdf_binomial_P(rank, 0.5, (unsigned)sample.count) <= tail)
		rank++;
	return rank ? (Interval){sample.at[rank - 1], sample.at[sample.count - rank]} : no_extent();
}
