#include "core/stats/survival.h"

#include <gsl/gsl_cdf.h>

static int by_time(const void *a, const void *b)
{
	return ORDER(((const Lifetime *)a)->time, ((const Lifetime *)b)->time);
}

void lifetimes_sort(LifetimeList *lifetimes)
{
	VEC_SORT(*lifetimes, by_time);
}

/* Moves past everyone who leaves at `time`, and counts the events among them. */
static double take_events(LifetimeList lifetimes, size_t *next, double time)
{
	double events = 0;
	for (; *next < lifetimes.count && lifetimes.at[*next].time == time; ++*next)
		events += lifetimes.at[*next].happened;
	return events;
}

Series kaplan_meier(Arena *arena, LifetimeList lifetimes)
{
	PointList steps = {0};
	VEC_PUSH(arena, steps, (Point){0, 1});
	for (size_t next = 0; next < lifetimes.count;) {
		double time = lifetimes.at[next].time, at_risk = (double)(lifetimes.count - next);
		double events = take_events(lifetimes, &next, time);
		if (events > 0)
			VEC_PUSH(arena, steps, (Point){time, VEC_LAST(steps).y * (at_risk - events) / at_risk});
	}
	return (Series){steps.at, steps.count, RULE_STEP};
}

double survival_median(Series survival)
{
	for (size_t i = 0; i < survival.count; i++)
		if (series_point(survival, i).y <= 0.5 + 1e-12)
			return series_point(survival, i).x;
	return NAN;
}

double logrank_p(LifetimeList first, LifetimeList second)
{
	double excess = 0, variance = 0;
	for (size_t i = 0, j = 0; i < first.count && j < second.count;) {
		double time = fmin(first.at[i].time, second.at[j].time);
		double at_risk = (double)(first.count - i + second.count - j), share = (double)(first.count - i) / at_risk;
		double mine = take_events(first, &i, time), events = mine + take_events(second, &j, time);
		excess += mine - events * share;
		variance += events * share * (1 - share) * (at_risk - events) / (at_risk - 1);
	}
	return variance > 0 ? gsl_cdf_chisq_Q(excess * excess / variance, 1) : 1;
}
