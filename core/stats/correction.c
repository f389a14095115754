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

size_t correct_p_values(Correction correction, const double *p, size_t count, double *adjusted)
{
	Test *tests = NEW(Test, count);
	size_t m = 0;
	for (size_t i = 0; i < count; i++) {
		if (known(p[i]))
			tests[m++] = (Test){p[i], i};
		adjusted[i] = p[i];
	}
	sort_items(tests, m, sizeof *tests, by_p);
	if (correction == CORRECTION_HOLM || correction == CORRECTION_BONFERRONI) {
		double highest = 0;
		for (size_t i = 0; i < m; i++) {
			highest = fmax(highest, tests[i].p * (double)(correction == CORRECTION_HOLM ? m - i : m));
			adjusted[tests[i].index] = fmin(highest, 1);
		}
	} else if (correction != CORRECTION_NONE) {
		double dependence = 1, lowest = 1;
		for (size_t i = 2; correction == CORRECTION_BY && i <= m; i++)
			dependence += 1 / (double)i;
		for (size_t rank = m; rank > 0; rank--) {
			lowest = fmin(lowest, dependence * (double)m / (double)rank * tests[rank - 1].p);
			adjusted[tests[rank - 1].index] = lowest;
		}
	}
	free(tests);
	return m;
}

const char *correction_title(Correction correction)
{
	static const char *const titles[] = {"Holm", "Bonferroni", "Benjamini-Hochberg", "Benjamini-Yekutieli", "none"};
	return titles[correction];
}
