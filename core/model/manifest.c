#include "core/model/manifest.h"

const char *const run_state_names[RUN_STATE_COUNT] = {"running", "finished", "exited", "died", "spared"};

const char *run_trial_name(Arena *arena, int number)
{
	return arena_printf(arena, "%02d", number);
}

const char *run_trial_id(Arena *arena, const char *config, const char *target, int number)
{
	return arena_printf(arena, "%s/%s/%s", config, target, run_trial_name(arena, number));
}

size_t manifest_count(const Manifest *manifest, RunState state)
{
	size_t count = 0;
	VEC_EACH (trial, manifest->trials)
		count += trial->state == state;
	return count;
}

size_t plan_trial_count(const Plan *plan)
{
	return plan->configs.count * plan->targets.count * (size_t)plan->trials;
}
