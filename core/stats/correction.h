/* Adjusted p-values for a family of tests, as R's p.adjust gives them. */
#pragma once

#include <stddef.h>

typedef enum Correction {
	CORRECTION_HOLM,
	CORRECTION_BONFERRONI,
	CORRECTION_BH,
	CORRECTION_BY,
	CORRECTION_NONE
} Correction;

/* An unknown p is no test: it stays unknown and is not counted. `adjusted` may be `p`. Returns the family's size. */
size_t correct_p_values(Correction correction, const double *p, size_t count, double *adjusted);
/* With the rest of its family unchanged, a test is significant at any p whose product with its hurdle is under α. */
void correction_hurdles(Correction correction, const double *p, size_t count, double alpha, double *hurdles);
const char *correction_title(Correction correction);
