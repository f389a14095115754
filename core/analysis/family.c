#include "core/analysis/family.h"

static int by_family(const void *a, const void *b)
{
	return ORDER((*(Outcome *const *)a)->family, (*(Outcome *const *)b)->family);
}

static size_t family_of(const Settings *settings, const Outcome *outcome)
{
	if (settings->family == FAMILY_ALL)
		return 0;
	return outcome->metric + (settings->family == FAMILY_PAIR ? outcome->pair * METRIC_COUNT : 0);
}

static void correct_one(const Settings *settings, Outcome *const *outcomes, size_t count)
{
	double *p = NEW(double, 3 * count), *least = p + count, *hurdles = least + count;
	for (size_t i = 0; i < count; i++) {
		p[i] = outcomes[i]->p;
		least[i] = known(p[i]) ? outcomes[i]->least_p : NAN;
	}
	correction_hurdles(settings->correction, p, count, settings->alpha, hurdles);
	size_t m = correct_p_values(settings->correction, p, count, p);
	correct_p_values(settings->correction, least, count, least);
	for (size_t i = 0; i < count; i++) {
		outcomes[i]->m = m;
		outcomes[i]->p_adjusted = p[i];
		outcomes[i]->hurdle = hurdles[i];
		/* The slack is for 2/40, which is 0.05 and not a hair under. */
		outcomes[i]->cannot_reject = p[i] >= settings->alpha && least[i] >= settings->alpha * (1 - 1e-12);
	}
	free(p);
}

void family_correct(const Settings *settings, Outcome *first, size_t count, size_t stride)
{
	Outcome **outcomes = NEW(Outcome *, count);
	for (size_t i = 0; i < count; i++) {
		outcomes[i] = (Outcome *)((char *)first + i * stride);
		outcomes[i]->family = family_of(settings, outcomes[i]);
	}
	sort_items(outcomes, count, sizeof(Outcome *), by_family);
	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && outcomes[end]->family == outcomes[start]->family)
			end++;
		correct_one(settings, outcomes + start, end - start);
	}
	free(outcomes);
}
