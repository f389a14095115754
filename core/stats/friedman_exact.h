/* Friedman's p over all orders within each block, since chi-square is too bold on few blocks. */
#pragma once

#include <stddef.h>

/* `ranks` has a row of mid-ranks for each block. Unknown unless there are 2 treatments, or up to 5 in up to 10 blocks.
 */
double friedman_exact_p(const double *ranks, size_t blocks, size_t treatments);
