#include "core/stats/gehan.h"

#include <gsl/gsl_cdf.h>

static int by_time_then_event(const void *a, const void *b)
{
	const Lifetime *first = a, *second = b;
	return first->time != second->time ? ORDER(first->time, second->time) : ORDER(second->happened, first->happened);
}

/* How many of the ordered lifetimes come before this one; with `inclusive`, its equals too. */
static size_t place_of(const Lifetime *ordered, size_t count, Lifetime one, bool inclusive)
{
	size_t low = 0;
	for (size_t high = count; low < high;) {
		size_t middle = (low + high) / 2;
		if (by_time_then_event(&ordered[middle], &one) < (int)inclusive)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Mantel's scores, the first sample's first: how many are surely later, less how many are surely sooner. The caller
 * frees them. */
static long *scores_of(LifetimeList first, LifetimeList second)
{
	size_t count = first.count + second.count;
	Lifetime *ordered = NEW(Lifetime, count);
	memcpy(ordered, first.at, first.count * sizeof *ordered);
	memcpy(ordered + first.count, second.at, second.count * sizeof *ordered);
	sort_items(ordered, count, sizeof *ordered, by_time_then_event);
	long *events_before = NEW(long, count + 1), *scores = NEW(long, count);
	for (size_t i = 0; i < count; i++)
		events_before[i + 1] = events_before[i] + ordered[i].happened;
	for (size_t i = 0; i < count; i++) {
		Lifetime one = i < first.count ? first.at[i] : second.at[i - first.count];
		long later = one.happened ? (long)(count - place_of(ordered, count, one, true)) : 0;
		scores[i] = later - events_before[place_of(ordered, count, one, false)];
	}
	free(events_before);
	free(ordered);
	return scores;
}

/* ways[k][s] counts the choices of k scores that add up to s, once each is raised by `count` to be above 0. */
static double exact_p(const long *scores, size_t count, size_t chosen, long observed)
{
	size_t width = 2 * count * chosen + 1;
	double *ways = NEW(double, (chosen + 1) * width), extreme = 0, all = 0;
	ways[0] = 1;
	for (size_t i = 0; i < count; i++) {
		size_t raised = (size_t)(scores[i] + (long)count);
		for (size_t k = MIN(i + 1, chosen); k-- > 0;)
			for (size_t sum = 0; sum <= 2 * count * k; sum++)
				ways[(k + 1) * width + sum + raised] += ways[k * width + sum];
	}
	for (size_t sum = 0; sum < width; sum++) {
		all += ways[chosen * width + sum];
		extreme += labs((long)sum - (long)(count * chosen)) >= labs(observed) ? ways[chosen * width + sum] : 0;
	}
	free(ways);
	return extreme / all;
}

MannWhitney gehan(LifetimeList first, LifetimeList second, TestChoice choice)
{
	size_t count = first.count + second.count;
	long *scores = scores_of(first, second), lead = 0;
	double pairs = (double)first.count * (double)second.count, squares = 0;
	for (size_t i = 0; i < count; i++) {
		lead += i < first.count ? scores[i] : 0;
		squares += (double)scores[i] * (double)scores[i];
	}
	MannWhitney test = {.u = (pairs + (double)lead) / 2,
	                    .p = 1,
	                    .exact = choice != TEST_ASYMPTOTIC && count <= MOST_TRIALS_FOR_EXACT_TEST};
	test.a12 = test.u / pairs;
	if (test.exact)
		test.p = exact_p(scores, count, MIN(first.count, second.count), lead);
	else if (lead)
		test.p = 2 * gsl_cdf_ugaussian_Q((double)(labs(lead) - 1) /
		                                 sqrt(pairs * squares / ((double)count * (double)(count - 1))));
	free(scores);
	return test;
}
