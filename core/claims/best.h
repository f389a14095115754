/* The best config over all targets, and those that are tied with it. */
#pragma once

#include "core/analysis/claim.h"

typedef enum BestStatus { BEST_LEADS, BEST_TIED, BEST_BEATEN, BEST_UNTESTED } BestStatus;

typedef struct Finalist {
	const char *config;
	BestStatus status;
	const char *beaten_by;  /* NULL unless it is beaten */
	size_t trials;          /* on each target; under a budget, at its last look */
	double a12, change_pct; /* against the leader */
	size_t targets;         /* on which it is tested against the leader */
	unsigned caveats;
} Finalist;

/* The leader first, then by status and Â12. */
typedef VEC(Finalist) Finalists;

/* By the first metric. Under a budget it goes through the looks, as the stopping rule does. */
bool best_analyse(Arena *arena, const Analysis *analysis, Finalists *finalists, Error *error);
size_t finalists_count(Finalists finalists, BestStatus status);
