#include "core/stats/stratified.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

/* The share of the others that each value beats, a tie counting half. The caller frees it. */
static double *placements(Sorted values, Sorted others, double slack)
{
	double *shares = NEW(double, values.count);
	for (size_t i = 0, below = 0, through = 0; i < values.count; i++) {
		while (below < others.count && others.at[below] < values.at[i] - slack)
			below++;
		while (through < others.count && others.at[through] <= values.at[i] + slack)
			through++;
		shares[i] = (double)(below + through) / 2 / (double)others.count;
	}
	return shares;
}

/* By the beta function: past 30 degrees, GSL's own tail is an approximation that fails far out. */
static double student_p(double t, double degrees)
{
	return gsl_cdf_beta_P(degrees / (degrees + t * t), degrees / 2, 0.5);
}

static void add_stratum(Strata *strata, Sorted first, Sorted second, double slack, double ties)
{
	double n = (double)first.count, m = (double)second.count, total = n + m;
	double *ours = placements(first, second, slack), *theirs = placements(second, first, slack);
	strata->count++;
	strata->a12_sum += gsl_stats_mean(ours, 1, first.count);
	strata->null_variance += (total + 1 - ties / (total * (total - 1))) / (12 * n * m);
	strata->placement_variance +=
	    gsl_stats_variance(ours, 1, first.count) / n + gsl_stats_variance(theirs, 1, second.count) / m;
	strata->degrees += total - 2;
	free(ours);
	free(theirs);
}

void strata_add(Strata *strata, Sorted first, Sorted second)
{
	double *pooled = NEW(double, first.count + second.count);
	for (size_t i = 0, j = 0; i + j < first.count + second.count;) {
		bool is_first = j == second.count || (i < first.count && first.at[i] < second.at[j]);
		pooled[i + j] = is_first ? first.at[i] : second.at[j];
		++*(is_first ? &i : &j);
	}
	add_stratum(strata, first, second, 0, tie_term((Sorted){pooled, first.count + second.count}));
	free(pooled);
}

void strata_add_rounded(Strata *strata, Sorted first, Sorted second, double slack)
{
	add_stratum(strata, first, second, slack, 0);
}

double strata_error(Strata strata)
{
	return sqrt(fmax(strata.null_variance, strata.placement_variance)) / strata.count;
}

Estimate strata_a12(Strata strata, double alpha)
{
	if (strata.count == 0)
		return (Estimate){NAN, {NAN, NAN}, NAN};
	double a12 = strata.a12_sum / strata.count, error = strata_error(strata),
	       reach = error * gsl_cdf_tdist_Qinv(alpha / 2, strata.degrees);
	return (Estimate){a12,
	                  {fmax(a12 - reach, 0), fmin(a12 + reach, 1)},
	                  error > 0 ? student_p((a12 - 0.5) / error, strata.degrees) : 1};
}

OneSided brunner_munzel(Sorted first, Sorted second)
{
	double n = (double)first.count, m = (double)second.count;
	double *ours = placements(first, second, 0), *theirs = placements(second, first, 0);
	double a12 = gsl_stats_mean(ours, 1, first.count), a = gsl_stats_variance(ours, 1, first.count) / n,
	       b = gsl_stats_variance(theirs, 1, second.count) / m;
	free(ours);
	free(theirs);
	double tail = a12 == 0.5 ? 0.5 : 0;
	/* The slack keeps 8 degrees from becoming 7 by rounding. */
	if (a + b > 1e-24)
		tail = student_p((a12 - 0.5) / sqrt(a + b),
		                 floor((a + b) * (a + b) / (a * a / (n - 1) + b * b / (m - 1)) + 1e-9)) /
		       2;
	return a12 > 0.5 ? (OneSided){a12, tail, 1 - tail} : (OneSided){a12, 1 - tail, tail};
}

Estimate geometric_mean(const double *logs, size_t count, double alpha)
{
	double mean = count ? gsl_stats_mean(logs, 1, count) : NAN, degrees = (double)count - 1;
	double error = count > 1 ? gsl_stats_sd(logs, 1, count) / sqrt((double)count) : NAN;
	/* Equal ratios have logarithms that differ by rounding. */
	if (!(error > 1e-14))
		return (Estimate){exp(mean), {NAN, NAN}, NAN};
	double reach = error * gsl_cdf_tdist_Qinv(alpha / 2, degrees);
	return (Estimate){exp(mean), {exp(mean - reach), exp(mean + reach)}, student_p(mean / error, degrees)};
}
