#include "core/stats/friedman.h"

#include "core/stats/describe.h"
#include "core/stats/friedman_exact.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_randist.h>

double friedman_p(const double *values, size_t blocks, size_t treatments, double *mean_ranks)
{
	double n = (double)blocks, k = (double)treatments, ties = 0, squares = 0;
	double *row = NEW(double, treatments), *ranks = NEW(double, blocks *treatments);
	memset(mean_ranks, 0, treatments * sizeof *mean_ranks);
	for (size_t block = 0; block < blocks; block++, values += treatments) {
		Sorted sorted = sort_values(memcpy(row, values, treatments * sizeof *row), treatments);
		ties += tie_term(sorted);
		for (size_t i = 0; i < treatments; i++) {
			ranks[block * treatments + i] = k + 1 - mid_rank(sorted, values[i]);
			mean_ranks[i] += ranks[block * treatments + i];
		}
	}
	double exact = friedman_exact_p(ranks, blocks, treatments);
	free(row);
	free(ranks);
	EACH (rank, mean_ranks, treatments) {
		*rank /= n;
		squares += pow(*rank - (k + 1) / 2, 2);
	}
	if (known(exact))
		return exact;
	double untied = 1 - ties / (n * k * (k * k - 1));
	return untied > 0 ? gsl_cdf_chisq_Q(12 * n / (k * (k + 1)) * squares / untied, k - 1) : 1;
}

typedef struct Range {
	double count, width;
} Range;

/* The density of "the highest of `count` normal values is z, and all are within `width` of it". */
static double range_density(double z, void *parameters)
{
	const Range *range = parameters;
	return range->count * gsl_ran_ugaussian_pdf(z) *
	       pow(gsl_cdf_ugaussian_P(z) - gsl_cdf_ugaussian_P(z - range->width), range->count - 1);
}

double nemenyi_difference(size_t blocks, size_t treatments, double alpha)
{
	double k = (double)treatments, low = 0, high = 20;
	gsl_integration_glfixed_table *nodes = gsl_integration_glfixed_table_alloc(256);
	/* The quantile of the studentised range with infinite degrees of freedom. */
	for (int step = 0; step < 48; step++) {
		Range range = {k, (low + high) / 2};
		gsl_function density = {range_density, &range};
		*(gsl_integration_glfixed(&density, -9, 9, nodes) < 1 - alpha ? &low : &high) = range.width;
	}
	gsl_integration_glfixed_table_free(nodes);
	return high * sqrt(k * (k + 1) / (12 * (double)blocks));
}
