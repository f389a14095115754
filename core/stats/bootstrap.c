#include "core/stats/bootstrap.h"

#include "core/stats/random.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

/* The places in its sample of the two values in the middle of a resample. */
typedef struct Middle {
	uint32_t lower, upper;
} Middle;

static void resample(gsl_rng *random, size_t count, uint32_t *draws)
{
	memset(draws, 0, count * sizeof *draws);
	for (size_t i = 0; i < count; i++)
		draws[random_below(random, count)]++;
}

static double resampled_mean(gsl_rng *random, Sorted sample, uint32_t *draws)
{
	resample(random, sample.count, draws);
	double sum = 0;
	for (size_t i = 0; i < sample.count; i++)
		sum += draws[i] * sample.at[i];
	return sum / (double)sample.count;
}

static Middle resampled_middle(gsl_rng *random, size_t count, uint32_t *draws)
{
	resample(random, count, draws);
	Middle middle = {0};
	for (size_t i = 0, seen = 0; i < count; i++) {
		seen += draws[i];
		middle.lower += 2 * seen < count;
		middle.upper += 2 * seen <= count;
	}
	return middle;
}

/* The centres of the resamples, above and below by turns. The caller frees them. */
static double *resampled_centers(RankCache *cache, const Sorted sides[2], bool of_means)
{
	enum { COUNT = 2 * BOOTSTRAP_RESAMPLES };
	gsl_rng *random = random_new();
	uint32_t *draws = NEW(uint32_t, MAX(sides[0].count, sides[1].count));
	double *centers = NEW(double, COUNT);
	if (of_means) {
		for (size_t i = 0; i < COUNT; i++)
			centers[i] = resampled_mean(random, sides[i % 2], draws);
	} else {
		/* No key of the exact test starts with 0. */
		const size_t sizes[] = {0, sides[0].count, sides[1].count};
		Span key = {(const char *)sizes, sizeof sizes};
		Middle *middles = NEW(Middle, COUNT);
		if (!rank_cache_recall(cache, key, 0, middles, COUNT * sizeof *middles)) {
			for (size_t i = 0; i < COUNT; i++)
				middles[i] = resampled_middle(random, sides[i % 2].count, draws);
			rank_cache_keep(cache, key, middles, COUNT * sizeof *middles);
		}
		for (size_t i = 0; i < COUNT; i++)
			centers[i] = (sides[i % 2].at[middles[i].lower] + sides[i % 2].at[middles[i].upper]) / 2;
		free(middles);
	}
	free(draws);
	gsl_rng_free(random);
	return centers;
}

/* Puts just the two values in their places that the quantile reads. */
static double selected_quantile(double *values, size_t count, double share)
{
	size_t below = (size_t)(share * (double)(count - 1));
	gsl_stats_select(values, 1, count, below);
	if (below + 1 < count) {
		double *next = values + below + 1, *least = next + gsl_stats_min_index(next, 1, count - below - 1);
		double displaced = *next;
		*next = *least;
		*least = displaced;
	}
	return sorted_quantile((Sorted){values, count}, share);
}

Interval bootstrap_ratio(RankCache *cache, Sorted above, Sorted below, bool of_means, double alpha)
{
	double *ratios = resampled_centers(cache, (Sorted[]){above, below}, of_means);
	for (size_t i = 0; i < BOOTSTRAP_RESAMPLES; i++)
		ratios[i] = ratios[2 * i] == ratios[2 * i + 1] ? 1 : ratios[2 * i] / ratios[2 * i + 1];
	double n = (double)MIN(above.count, below.count), tail = alpha / 2;
	if (of_means && n > 1)
		tail = gsl_cdf_ugaussian_Q(sqrt(n / (n - 1)) * gsl_cdf_tdist_Qinv(tail, 2 * (n - 1)));
	Interval interval = {.low = selected_quantile(ratios, BOOTSTRAP_RESAMPLES, tail)};
	interval.high = selected_quantile(ratios, BOOTSTRAP_RESAMPLES, 1 - tail);
	free(ratios);
	return interval;
}
