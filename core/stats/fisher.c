#include "core/stats/fisher.h"

#include "core/base/number.h"

#include <gsl/gsl_randist.h>

double fisher_p(size_t hits1, size_t count1, size_t hits2, size_t count2)
{
	unsigned hits = (unsigned)(hits1 + hits2), n1 = (unsigned)count1, n2 = (unsigned)count2;
	/* The slack keeps a mirror image, equal but for rounding, on the right side. */
	double limit = gsl_ran_hypergeometric_pdf((unsigned)hits1, n1, n2, hits) * (1 + 1e-7), rare = 0, all = 0;
	for (unsigned k = 0; k <= MIN(hits, n1); k++) {
		double chance = gsl_ran_hypergeometric_pdf(k, n1, n2, hits);
		all += chance;
		rare += chance <= limit ? chance : 0;
	}
	return rare / all;
}
