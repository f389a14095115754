#include "core/stats/correction.h"

#include "core/base/number.h"

typedef struct Test {
	double p;
	size_t index;
} Test;

static int by_p(const void *a, const void *b)
{
	return ORDER(((const Test *)a)->p, ((const Test *)b)->p);
}

/* Returns the known p-values in order, and their number in *m. */
static Test *order_tests(const double *p, size_t count, size_t *m)
{
	Test *tests = NEW(Test, count);
	*m = 0;
	for (size_t i = 0; i < count; i++)
		if (known(p[i]))
			tests[(*m)++] = (Test){p[i], i};
	sort_items(tests, *m, sizeof *tests, by_p);
	return tests;
}

/* What the smallest p is multiplied by under Benjamini and Hochberg's correction, or Yekutieli's. */
static double step_up_factor(Correction correction, size_t m)
{
	double dependence = 1;
	for (size_t i = 2; correction == CORRECTION_BY && i <= m; i++)
		dependence += 1 / (double)i;
	return dependence * (double)m;
}

size_t correct_p_values(Correction correction, const double *p, size_t count, double *adjusted)
{
	size_t m;
	Test *tests = order_tests(p, count, &m);
	for (size_t i = 0; i < count; i++)
		adjusted[i] = p[i];
	if (correction == CORRECTION_HOLM || correction == CORRECTION_BONFERRONI) {
		double highest = 0;
		for (size_t i = 0; i < m; i++) {
			highest = fmax(highest, tests[i].p * (double)(correction == CORRECTION_HOLM ? m - i : m));
			adjusted[tests[i].index] = fmin(highest, 1);
		}
	} else if (correction != CORRECTION_NONE) {
		double factor = step_up_factor(correction, m), lowest = 1;
		for (size_t rank = m; rank > 0; rank--) {
			lowest = fmin(lowest, factor / (double)rank * tests[rank - 1].p);
			adjusted[tests[rank - 1].index] = lowest;
		}
	}
	free(tests);
	return m;
}

/* A test may take any rank up to the first at which the others fail. Those after it move one rank down. */
static void holm_hurdles(const Test *tests, size_t m, double alpha, double *hurdles)
{
	size_t rejected = 0, next_failure = m - 1;
	while (rejected < m && tests[rejected].p * (double)(m - rejected) < alpha)
		rejected++;
	for (size_t i = m; i-- > 0;) {
		if (i + 1 < m && tests[i + 1].p * (double)(m - i) >= alpha)
			next_failure = i;
		hurdles[tests[i].index] = (double)(m - (rejected < i ? rejected : next_failure));
	}
}

/* A test may take any rank up to the last at which the others pass. Those before it move one rank up. */
static void step_up_hurdles(const Test *tests, size_t m, double alpha, double factor, double *hurdles)
{
	size_t rejected = m, last_pass = 1;
	while (rejected > 0 && factor / (double)rejected * tests[rejected - 1].p >= alpha)
		rejected--;
	for (size_t rank = 1; rank <= m; rank++) {
		if (rank > 1 && factor / (double)rank * tests[rank - 2].p < alpha)
			last_pass = rank;
		hurdles[tests[rank - 1].index] = factor / (double)(rejected > rank ? rejected : last_pass);
	}
}

void correction_hurdles(Correction correction, const double *p, size_t count, double alpha, double *hurdles)
{
	size_t m;
	Test *tests = order_tests(p, count, &m);
	for (size_t i = 0; i < count; i++)
		hurdles[i] = !known(p[i]) ? NAN : correction == CORRECTION_BONFERRONI ? (double)m : 1;
	if (correction == CORRECTION_HOLM)
		holm_hurdles(tests, m, alpha, hurdles);
	else if (correction == CORRECTION_BH || correction == CORRECTION_BY)
		step_up_hurdles(tests, m, alpha, step_up_factor(correction, m), hurdles);
	free(tests);
}

const char *correction_title(Correction correction)
{
	static const char *const titles[] = {"Holm", "Bonferroni", "Benjamini-Hochberg", "Benjamini-Yekutieli", "none"};
	return titles[correction];
}
