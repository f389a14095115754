#include "core/stats/split_test.h"

#include "core/stats/describe.h"
#include "core/stats/random.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

enum { RESAMPLES = 1000 };

/* Without a generator, the side is taken as it is. */
static Sorted draw_group(PointList side, size_t group, size_t groups, gsl_rng *random, double *values)
{
	size_t *draws = NEW(size_t, side.count), rank = 0, count = 0;
	for (size_t i = 0; i < side.count; i++)
		draws[random ? random_below(random, side.count) : i]++;
	for (size_t i = 0; i < side.count; i++)
		for (size_t end = rank + draws[i]; rank < end; rank++)
			if (groups * rank / side.count == group)
				values[count++] = side.at[i].y;
	free(draws);
	return sort_values(values, count);
}

static double a12_of(Sorted first, Sorted second)
{
	double wins = 0;
	EACH (value, first.at, first.count)
		wins += mid_rank(second, *value) - 0.5;
	return wins / (double)first.count / (double)second.count;
}

/* Spearman's, times its degrees of freedom. */
static double weighted_correlation(PointList side)
{
	double *work = NEW(double, 2 * side.count), correlation = 0;
	if (side.count > 2)
		correlation = gsl_stats_spearman(&side.at->x, 2, &side.at->y, 2, side.count, work);
	free(work);
	return known_or(correlation, 0) * ((double)side.count - 1);
}

double split_test_p(PointList first, PointList second, size_t group, size_t groups)
{
	if (fabs(weighted_correlation(first) + weighted_correlation(second)) <
	    2 * sqrt((double)(first.count + second.count) - 2))
		return NAN;
	double *values = NEW(double, first.count + second.count), a12[1 + RESAMPLES], degrees = 0;
	gsl_rng *random = random_new();
	for (size_t round = 0; round <= RESAMPLES; round++) {
		Sorted ours = draw_group(first, group, groups, round ? random : NULL, values),
		       theirs = draw_group(second, group, groups, round ? random : NULL, values + first.count);
		a12[round] = a12_of(ours, theirs);
		degrees = (double)(ours.count + theirs.count) - 2;
	}
	gsl_rng_free(random);
	free(values);
	double error = gsl_stats_sd(a12 + 1, 1, RESAMPLES);
	/* Near 0 and 1 the error shrinks, so the resamples on the other side count too. */
	double across = 0;
	EACH (again, a12 + 1, RESAMPLES)
		across += *again == 0.5 ? 0.5 : (*again > 0.5) != (a12[0] > 0.5);
	return error > 0 && degrees > 0
	           ? fmin(1, 2 * fmax(gsl_cdf_tdist_Q(fabs(a12[0] - 0.5) / error, degrees), across / RESAMPLES))
	           : NAN;
}
