/* The order in which a plan's trials run, and their seeds. */
#pragma once

#include "core/model/manifest.h"

typedef struct PlannedTrial {
	const PlanSection *config, *target;
	int number;
	const char *id;
} PlannedTrial;

typedef VEC(PlannedTrial) PlannedList;

/* Trial 1 of everything, then trial 2, and so on. The configs of one target stand together, each time in another order.
 */
PlannedList plan_schedule(Arena *arena, const Plan *plan);
/* The same on every machine and in every release, as seeds and locks need. */
uint64_t stable_hash(uint64_t start, const char *text);
/* From 1 to under 2^31, and the same for every config. */
double trial_seed(double plan_seed, const char *target, int number);
/* That of a fuzzer that is started again, or of a further instance, so that it does not repeat the first. */
double further_seed(double seed, unsigned instance, unsigned launch);
/* A plan's seed that follows from a text. */
double seed_from_text(const char *text);
/* The seconds that so many trials take, on CPUs that are free after those times. It reorders them. */
double schedule_length_s(double *free_after_s, size_t cpus, size_t trials, double duration_s);
