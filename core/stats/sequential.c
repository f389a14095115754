#include "core/stats/sequential.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

enum { MIDPOINTS = 200 };

/* Adds a normal density at `count` points, `width` apart from `from` on. Neighbours follow from each other, outward
 * from the greatest so that none is lost to underflow. */
static void add_density(double *sums, size_t count, double from, double width, double weight)
{
	size_t peak = (size_t)CLAMP(round(-from / width), 0, (double)count - 1);
	double x = from + (double)peak * width, top = weight * gsl_ran_ugaussian_pdf(x), bend = exp(-width * width);
	double density = top, step = exp(-x * width - width * width / 2);
	for (size_t j = peak; j < count; j++) {
		sums[j] += density;
		density *= step;
		step *= bend;
	}
	density = top;
	step = exp(x * width - width * width / 2);
	for (size_t j = peak; j-- > 0;) {
		density *= step;
		step *= bend;
		sums[j] += density;
	}
}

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
		if (look == looks)
			break;
		for (size_t i = 0; i < points; i++)
			add_density(next, MIDPOINTS / 2, width / 2 - edge - place[i], width, width * mass[i]);
		for (size_t j = 0; j < MIDPOINTS / 2; j++)
			next[MIDPOINTS - 1 - j] = next[j];
		for (points = 0; points < MIDPOINTS; points++) {
			place[points] = ((double)points + 0.5) * width - edge;
			mass[points] = next[points];
		}
	}
	return fmin(left, 1);
}

/* Rank tests have few values of p, and each comes again at every later look. */
static double recalled(RankCache *cache, double (*compute)(double, size_t), double p, size_t looks)
{
	const double key[] = {compute == sequential_p ? -1 : -2, p, (double)looks};
	Span name = {(const char *)key, sizeof key};
	double value;
	if (!rank_cache_recall(cache, name, 0, &value, sizeof value)) {
		value = compute(p, looks);
		rank_cache_keep(cache, name, &value, sizeof value);
	}
	return value;
}

double sequential_p_cached(RankCache *cache, double least_p, size_t looks)
{
	return recalled(cache, sequential_p, least_p, looks);
}

Sequence sequential_test(RankCache *cache, const double *first, const double *second, size_t count, Schedule schedule,
                         TestChoice choice)
{
	Sequence sequence = {0};
	double *ours = NEW(double, 2 * count), *theirs = ours + count, least_p = NAN;
	for (size_t size = schedule.batch; size <= MIN(count, schedule.batch * schedule.looks); size += schedule.batch) {
		memcpy(ours, first, size * sizeof(double));
		memcpy(theirs, second, size * sizeof(double));
		double p = mann_whitney(cache, sort_values(ours, size), sort_values(theirs, size), choice).p;
		sequence.latest = size;
		sequence.clearest = p > least_p ? sequence.clearest : size;
		least_p = fmin(least_p, p);
	}
	free(ours);
	sequence.p = sequential_p_cached(cache, least_p, schedule.looks);
	return sequence;
}

double look_share(Schedule schedule, bool is_last)
{
	if (!schedule.looks)
		return 1;
	return is_last || schedule.looks == 1 ? 0.8 : 0.2 / (double)(schedule.looks - 1);
}

Prospect prospect_of(double a12, double error, double share, double alpha)
{
	if (!(error > 0))
		return (Prospect){0, 0};
	double lead = fabs(a12 - 0.5), needed = fmax(0.06, gsl_cdf_ugaussian_Qinv(0.4 * alpha) * error * sqrt(share)),
	       spread = error * sqrt(1 - share), same = gsl_cdf_ugaussian_P((lead - needed) / spread);
	return (Prospect){same, same + gsl_cdf_ugaussian_P((-lead - needed) / spread)};
}

static double find_level(double alpha, size_t looks)
{
	double low = alpha / (double)MAX(looks, 1), high = alpha;
	while (high - low > 1e-9 * high) {
		double middle = (low + high) / 2;
		*(sequential_p(middle, looks) < alpha ? &low : &high) = middle;
	}
	return high;
}

double pocock_level(RankCache *cache, double alpha, size_t looks)
{
	return recalled(cache, find_level, alpha, looks);
}

bool is_futile(double p, double share, double alpha)
{
	return gsl_cdf_ugaussian_Qinv(p / 2) <
	       gsl_cdf_ugaussian_Qinv(alpha / 2) * sqrt(share) - gsl_cdf_ugaussian_Qinv(0.1) * sqrt(1 - share);
}
