#include "core/model/stairs.h"

/* A step has the rise in its low bits, and the executions since the step before in the others. */
enum { RISE_BITS = 8, RISE_LIMIT = 1 << RISE_BITS, RUN_LIMIT = 1 << (32 - RISE_BITS), MOST_STEPS_IN_A_FLIGHT = 64 };

void stairs_add(Stairs *stairs, double executions, double value)
{
	bool has_begun = stairs->landings.count;
	double run = executions - stairs->last.x, rise = value - stairs->last.y;
	if (has_begun && value == stairs->last.y)
		return;
	if (has_begun && run < RUN_LIMIT && rise > 0 && rise < RISE_LIMIT && stairs->last.y + (uint32_t)rise == value &&
	    stairs->steps.count - VEC_LAST(stairs->landings).first_step < MOST_STEPS_IN_A_FLIGHT)
		VEC_PUSH(NULL, stairs->steps, (uint32_t)run << RISE_BITS | (uint32_t)rise);
	else
		VEC_PUSH(NULL, stairs->landings, (Landing){{executions, value}, stairs->steps.count});
	stairs->last = (Point){executions, value};
}

void stairs_free(Stairs *stairs)
{
	free(stairs->landings.at);
	free(stairs->steps.at);
	*stairs = (Stairs){0};
}

const Stairs *stairs_copy(Arena *arena, const Stairs *stairs)
{
	if (!stairs->landings.count)
		return NULL;
	Stairs *copy = ARENA_COPY(arena, stairs, 1);
	copy->landings.at = ARENA_COPY(arena, stairs->landings.at, stairs->landings.count);
	copy->steps.at = ARENA_COPY(arena, stairs->steps.at, stairs->steps.count);
	return copy;
}

double stairs_at(const Stairs *stairs, double executions)
{
	const Landing *landings = stairs->landings.at;
	size_t passed = 0;
	for (size_t high = stairs->landings.count; passed < high;) {
		size_t middle = (passed + high) / 2;
		if (landings[middle].at.x <= executions)
			passed = middle + 1;
		else
			high = middle;
	}
	if (!passed)
		return NAN;
	Point at = landings[passed - 1].at;
	size_t end = passed < stairs->landings.count ? landings[passed].first_step : stairs->steps.count;
	for (size_t i = landings[passed - 1].first_step; i < end; i++) {
		at.x += stairs->steps.at[i] >> RISE_BITS;
		if (at.x > executions)
			break;
		at.y += stairs->steps.at[i] % RISE_LIMIT;
	}
	return at.y;
}
