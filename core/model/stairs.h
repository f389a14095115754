/* Coverage against executions. In a log of finds it changes in nearly every row, so a usual rise takes 4 bytes. */
#pragma once

#include "core/stats/series.h"

/* A point in full, from which steps go on. */
typedef struct Landing {
	Point at;
	size_t first_step;
} Landing;

/* Start from a zeroed one. */
typedef struct Stairs {
	VEC(Landing) landings; /* none without rows */
	VEC(uint32_t) steps;
	Point last;
} Stairs;

/* Adds a row to stairs on the heap. The executions are whole, at most 1e15, and never fall. */
void stairs_add(Stairs *stairs, double executions, double value);
void stairs_free(Stairs *stairs);
/* NULL without rows. */
const Stairs *stairs_copy(Arena *arena, const Stairs *stairs);
/* The value in the last row with at most that many executions; unknown when there is none. */
double stairs_at(const Stairs *stairs, double executions);
