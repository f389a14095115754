#include "core/stats/margin.h"
#include "core/stats/stratified.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>

enum { MOST_VALUES_PAIRED = 2000 };

/* To twelve digits, so that 0.95 × 1100 ties with 1045. The caller frees it. */
static double *scaled(Sorted values, double factor)
{
	double *products = NEW(double, values.count);
	for (size_t i = 0; i < values.count; i++) {
		double product = values.at[i] * factor, unit = pow(10, 11 - floor(log10(fmax(fabs(product), 1e-100))));
		products[i] = round(product * unit) / unit;
	}
	return products;
}

MarginTest margin_test(Sorted first, Sorted second, double margin, TestChoice choice)
{
	double *ours = scaled(first, 1), *theirs = scaled(second, margin);
	OneSided test = mann_whitney_one_sided((Sorted){ours, first.count}, (Sorted){theirs, second.count}, choice);
	OneSided guard = brunner_munzel((Sorted){ours, first.count}, (Sorted){theirs, second.count});
	free(ours);
	free(theirs);
	return (MarginTest){test.a12, test.p_above, test.p_below, guard.p_above, guard.p_below};
}

/* Past MOST_VALUES_PAIRED, evenly spaced quantiles stand for a sample. */
static double value_at(Sorted values, size_t place, size_t places)
{
	return values.at[(2 * place + 1) * values.count / (2 * places)];
}

MedianRatio median_ratio(Sorted first, Sorted second, double critical_z)
{
	MedianRatio ratio = {NAN, {NAN, NAN}};
	if (!first.count || !second.count || first.at[0] <= 0 || second.at[0] <= 0)
		return ratio;
	size_t n = MIN(first.count, MOST_VALUES_PAIRED), m = MIN(second.count, MOST_VALUES_PAIRED);
	double *logs = NEW(double, n *m);
	for (size_t i = 0; i < n * m; i++)
		logs[i] = log(value_at(first, i / m, n) / value_at(second, i % m, m));
	Sorted sorted = sort_values(logs, n * m);
	ratio.value = exp(sorted_quantile(sorted, 0.5));
	/* A margin is kept if so many pairs lie above it. */
	double pairs = (double)first.count * (double)second.count,
	       enough =
	           floor(pairs / 2 + 0.5 + critical_z * sqrt(pairs * (double)(first.count + second.count + 1) / 12)) + 1;
	if (enough <= pairs) {
		size_t outside = (size_t)((pairs - enough) * ((double)sorted.count / pairs));
		ratio.interval = (Interval){exp(sorted.at[outside]), exp(sorted.at[sorted.count - 1 - outside])};
	}
	free(logs);
	return ratio;
}

/* Noether's formula (JASA 82, 1987), but no fewer than could ever reach the level. */
double trials_to_decide(double a12, double level)
{
	unsigned fewest = 2;
	while (gsl_sf_lnchoose(2 * fewest, fewest) <= -log(level))
		fewest++;
	double z = gsl_cdf_ugaussian_Qinv(level) + gsl_cdf_ugaussian_Qinv(0.2),
	       trials = fmax(ceil(z * z / (6 * pow(a12 - 0.5, 2))), fewest);
	return trials <= MOST_TRIALS_FORETOLD ? trials : NAN;
}
