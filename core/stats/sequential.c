#include "core/stats/sequential.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

enum { MIDPOINTS = 200 };

/* The chances of leaving at each look are summed: one less the chance of staying would lose a small p. */
double sequential_p(double least_p, size_t looks)
{
	if (!(least_p > 1e-300 && least_p < 1))
		return least_p;
	double bound = gsl_cdf_ugaussian_Qinv(least_p / 2), left = 0;
	double place[MIDPOINTS] = {0}, mass[MIDPOINTS] = {1};
	size_t points = 1;
	for (size_t look = 1; look <= looks; look++) {
		double edge = bound * sqrt((double)look), width = 2 * edge / MIDPOINTS, next[MIDPOINTS] = {0};
		for (size_t i = 0; i < points; i++)
			left += mass[i] * (gsl_cdf_ugaussian_Q(edge - place[i]) + gsl_cdf_ugaussian_Q(edge + place[i]));
		for (size_t j = 0; j < MIDPOINTS / 2 && look < looks; j++) {
			for (size_t i = 0; i < points; i++)
				next[j] += width * mass[i] * gsl_ran_ugaussian_pdf(((double)j + 0.5) * width - edge - place[i]);
			next[MIDPOINTS - 1 - j] = next[j];
		}
		for (points = 0; points < MIDPOINTS; points++) {
			place[points] = ((double)points + 0.5) * width - edge;
			mass[points] = next[points];
		}
	}
	return fmin(left, 1);
}

Sequence sequential_test(RankCache *cache, const double *first, const double *second, size_t count, Schedule schedule,
                         TestChoice choice)
{
	Sequence sequence = no_sequence();
	double *ours = NEW(double, 2 * count), *theirs = ours + count, least_p = NAN;
	for (size_t size = schedule.batch; size <= MIN(count, schedule.batch * schedule.looks); size += schedule.batch) {
		memcpy(ours, first, size * sizeof(double));
		memcpy(theirs, second, size * sizeof(double));
		sequence.trials = size;
		sequence.latest = mann_whitney(cache, sort_values(ours, size), sort_values(theirs, size), choice);
		sequence.a12 = sequence.latest.p > least_p ? sequence.a12 : sequence.latest.a12;
		least_p = fmin(least_p, sequence.latest.p);
	}
	free(ours);
	sequence.p = sequential_p(least_p, schedule.looks);
	return sequence;
}
