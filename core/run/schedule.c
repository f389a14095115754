#include "core/run/schedule.h"

#include "core/stats/describe.h"

enum { SEED_LIMIT = 2147483647 };

PlannedList plan_schedule(Arena *arena, const Plan *plan)
{
	PlannedList schedule = {0};
	for (int number = 1; number <= plan->trials; number++)
		for (size_t target = 0; target < plan->targets.count; target++)
			for (size_t turn = 0; turn < plan->configs.count; turn++) {
				PlannedTrial trial = {&plan->configs.at[(turn + target + (size_t)number - 1) % plan->configs.count],
				                      &plan->targets.at[target], number};
				trial.id = run_trial_id(arena, trial.config->name, trial.target->name, number);
				VEC_PUSH(arena, schedule, trial);
			}
	return schedule;
}

/* FNV-1a, and SplitMix64's finish. */
uint64_t stable_hash(uint64_t start, const char *text)
{
	uint64_t hash = start ^ 0xcbf29ce484222325U;
	for (; *text; text++)
		hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
	hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9U;
	hash = (hash ^ hash >> 27) * 0x94d049bb133111ebU;
	return hash ^ hash >> 31;
}

/* Steps of Park and Miller's generator, so a target's trials never share a seed. */
double trial_seed(double plan_seed, const char *target, int number)
{
	uint64_t hash = stable_hash((uint64_t)plan_seed, target), first = hash % (SEED_LIMIT - 1), seed = first + 1;
	for (uint64_t factor = 48271, power = (uint64_t)number; power; power /= 2, factor = factor * factor % SEED_LIMIT)
		seed = power % 2 ? seed * factor % SEED_LIMIT : seed;
	return (double)seed;
}

double further_seed(double seed, unsigned instance, unsigned launch)
{
	uint64_t which = (uint64_t)instance << 53 ^ (uint64_t)launch << 31;
	return which ? (double)(stable_hash(which ^ (uint64_t)seed, "") % (SEED_LIMIT - 1) + 1) : seed;
}

double seed_from_text(const char *text)
{
	return (double)(stable_hash(0, text) % SEED_LIMIT);
}

double schedule_length_s(double *free_after_s, size_t cpus, size_t trials, double duration_s)
{
	if (!cpus)
		return NAN;
	Sorted sorted = sort_values(free_after_s, cpus);
	double end_s = 0;
	for (size_t cpu = 0; cpu < sorted.count; cpu++) {
		size_t turns = trials / cpus + (cpu < trials % cpus);
		end_s = fmax(end_s, sorted.at[cpu] + duration_s * (double)turns);
	}
	return end_s;
}
