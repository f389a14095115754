/* Fisher's exact test on two proportions. */
#pragma once

#include <stddef.h>

/* Two-sided: the chance of all tables with these margins that are no likelier than the observed one. */
double fisher_p(size_t hits1, size_t count1, size_t hits2, size_t count2);
