#include "core/stats/sign_test.h"

#include "core/base/number.h"

#include <gsl/gsl_cdf.h>

double sign_test(size_t wins, size_t losses)
{
	size_t fewer = MIN(wins, losses), count = wins + losses;
	if (count > 1000)
		return fmin(1, 2 * gsl_cdf_binomial_P((unsigned)fewer, 0.5, (unsigned)count));
	/* Summed by hand, so that 0.5078125 is not 0.50781249999. */
	double ways = 1, sum = 1;
	for (size_t k = 1; k <= fewer; k++) {
		ways = ways * (double)(count - k + 1) / (double)k;
		sum += ways;
	}
	return fmin(1, ldexp(sum, 1 - (int)count));
}

size_t sign_test_too_many_losses(size_t pairs, double level)
{
	/* p rises with the losses. */
	size_t low = 0;
	for (size_t high = (pairs + 1) / 2; low < high;) {
		size_t losses = (low + high) / 2;
		if (sign_test(pairs - losses, losses) < level)
			low = losses + 1;
		else
			high = losses;
	}
	return low;
}

Interval sign_interval(Sorted differences, double level)
{
	size_t count = differences.count, low = sign_test_too_many_losses(count, level);
	return low ? (Interval){differences.at[low - 1], differences.at[count - low]} : no_extent();
}
