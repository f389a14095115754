#include "exporters/manifest_write.h"

#include "exporters/markup/json_text.h"

/* To a thousandth; NULL, which leaves the key out, for what is unknown. */
static json_t *number_of(double value)
{
	return !known(value)           ? NULL
	       : value == floor(value) ? json_integer((json_int_t)value)
	                               : json_real(round(value * 1000) / 1000);
}

static json_t *object_of(FactList facts)
{
	json_t *object = json_object();
	VEC_EACH (fact, facts)
		json_object_set_new(object, fact->name, json_string(fact->value));
	return object;
}

static json_t *sections_of(SectionList sections)
{
	json_t *array = json_array();
	VEC_EACH (section, sections)
		json_array_append_new(array,
		                      json_pack("{ss ss* so* so* so}", "name", section->name, "command", section->command,
		                                "environment", section->command ? json_of_names(section->environment) : NULL,
		                                "values", section->command ? NULL : object_of(section->values), "sha256",
		                                object_of(section->hashes)));
	return array;
}

static json_t *trial_of(const RunTrial *trial)
{
	bool ran = trial->state != RUN_SPARED;
	return json_pack("{ss ss si ss so* ss* so* so* so* so* ss* ss*}", "config", trial->config, "target", trial->target,
	                 "trial", trial->number, "state", run_state_names[trial->state], "seed", number_of(trial->seed),
	                 "machine", ran ? trial->machine : NULL, "cpu", number_of(ran ? (double)trial->cpu : NAN), "start",
	                 number_of(trial->start_unix_s), "end", number_of(trial->end_unix_s), "ran_s",
	                 number_of(trial->ran_s), "ending", trial->ending, "log", trial->log);
}

void manifest_write(Buffer *out, const Manifest *manifest)
{
	const Plan *plan = &manifest->plan;
	json_t *machines = json_array(), *stops = json_array(), *trials = json_array();
	VEC_EACH (machine, manifest->machines)
		json_array_append_new(machines,
		                      json_pack("{ss ss ss si si so*}", "name", machine->name, "processor", machine->processor,
		                                "system", machine->system, "cpus", machine->cpus, "jobs", machine->jobs,
		                                "memory_bytes", number_of(machine->memory_bytes)));
	VEC_EACH (stop, manifest->stops)
		json_array_append_new(stops, json_pack("{ss ss si ss}", "config", stop->config, "target", stop->target,
		                                       "trials", stop->trials, "verdict", stop->verdict));
	VEC_EACH (trial, manifest->trials)
		json_array_append_new(trials, trial_of(trial));
	buffer_add_json(out, json_pack("{si ss ss so si so* so so so so si ss* so so ss*}", "fuzzstat_run", MANIFEST_FORMAT,
	                               "version", manifest->version, "baseline", plan->baseline, "duration_s",
	                               number_of(plan->duration_s), "budget", plan->trials, "batch",
	                               number_of(plan->batch ? (double)plan->batch : NAN), "seed", number_of(plan->seed),
	                               "configs", sections_of(plan->configs), "targets", sections_of(plan->targets),
	                               "machines", machines, "restarts", manifest->restarts, "pause", manifest->pause,
	                               "stops", stops, "trials", trials, "plan", plan->text));
}
