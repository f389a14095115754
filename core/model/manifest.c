#include "core/model/manifest.h"

const char *const run_state_names[RUN_STATE_COUNT] = {"running", "finished", "exited", "died", "spared", "withdrawn"};
const char *const replay_names[REPLAY_KINDS] = {"coverage", "sanitizer"};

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

RunTrial run_trial_new(const char *config, const char *target, int number, RunState state)
{
	return (RunTrial){config,
	                  target,
	                  number,
	                  NAN,
	                  state,
	                  "",
	                  .start_unix_s = NAN,
	                  .end_unix_s = NAN,
	                  .ran_s = NAN,
	                  .cost = COST_UNKNOWN,
	                  .inputs = NAN,
	                  .crashes = NAN,
	                  .first_crash_s = NAN};
}

static void index_trial(Arena *arena, const Manifest *manifest, Map *places, size_t place)
{
	const RunTrial *trial = &manifest->trials.at[place];
	map_put(places, run_trial_id(arena, trial->config, trial->target, trial->number), ARENA_COPY(arena, &place, 1));
}

void manifest_put(Arena *arena, Manifest *manifest, Map *places, RunTrial trial)
{

	const char *id = run_trial_id(arena, trial.config, trial.target, trial.number);
	const size_t *place = map_get(places, id);
	if (place && trial.state == RUN_WITHDRAWN) {
		map_put(places, id, NULL);
		manifest->trials.count--;
		for (size_t later = *place; later < manifest->trials.count; later++) {
			manifest->trials.at[later] = manifest->trials.at[later + 1];
			index_trial(arena, manifest, places, later);
		}
	} else if (place) {
		manifest->trials.at[*place] = trial;
	} else if (trial.state != RUN_WITHDRAWN) {
		VEC_PUSH(arena, manifest->trials, trial);
		index_trial(arena, manifest, places, manifest->trials.count - 1);
	}
}

double manifest_cpu_s(const Manifest *manifest, RunState state)
{
	const Plan *plan = &manifest->plan;
	double cores = 0;
	VEC_EACH (trial, manifest->trials)
		if (trial->state == state)
			cores += plan_cores(plan, section_named(plan->configs, trial->config),
			                    section_named(plan->targets, trial->target));
	if (state == RUN_STATE_COUNT)
		VEC_EACH (config, plan->configs)
			VEC_EACH (target, plan->targets)
				cores += (double)plan->trials * plan_cores(plan, config, target);
	return cores * plan->duration_s;
}

const RunStop *stop_of(StopList stops, const char *config, const char *target, int experiment)
{
	VEC_EACH (stop, stops)
		if (stop->experiment == experiment && text_equal(stop->config, config) &&
		    (!stop->target || text_equal(stop->target, target)))
			return stop;
	return NULL;
}

/* The best is not out: a config that is added to the plan must be set against it. */
static bool is_out(StopList stops, const char *config, const char *target, int experiment)
{
	VEC_EACH (stop, stops)
		if (!text_equal(stop->verdict, STOPPED_BEST) && stop_of((StopList){stop, 1}, config, target, experiment))
			return true;
	return false;
}

bool stops_leave_open(StopList stops, const Plan *plan, const char *config, const char *target, int experiment)
{
	if (is_out(stops, config, target, experiment))
		return false;
	if (!stops.count || (plan->stop != STOP_BEST && !text_equal(config, plan->baseline)))
		return true;
	VEC_EACH (other, plan->configs)
		if (!text_equal(other->name, config) && !is_out(stops, other->name, target, experiment))
			return true;
	return false;
}

bool manifest_has_begun(const Manifest *manifest, int experiment)
{
	VEC_EACH (trial, manifest->trials)
		if (plan_experiment_of(&manifest->plan, trial->number).index == experiment)
			return true;
	return false;
}
