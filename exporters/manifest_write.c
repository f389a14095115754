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

static json_t *object_if_any(FactList facts)
{
	return facts.count ? object_of(facts) : NULL;
}

static json_t *sections_of(SectionList sections)
{
	json_t *array = json_array();
	VEC_EACH (section, sections) {
		NameList commands = section->commands;
		json_array_append_new(
		    array, json_pack("{ss ss* so* so* so* so* so so* ss* so*}", "name", section->name, "command",
		                     commands.count ? commands.at[0] : NULL, "commands",
		                     commands.count > 1 ? json_of_names(commands) : NULL, "environment",
		                     commands.count || section->environment.count ? json_of_names(section->environment) : NULL,
		                     "values", commands.count ? object_if_any(section->values) : object_of(section->values),
		                     "options", object_if_any(section->options), "sha256", object_of(section->hashes), "stamps",
		                     object_if_any(section->stamps), "family",
		                     section->variant.levels.count ? section->variant.family : NULL, "levels",
		                     object_if_any(section->variant.levels)));
	}
	return array;
}

static json_t *trial_of(const RunTrial *trial)
{
	bool ran = trial->state < RUN_SPARED;
	json_t *object =
	    json_pack("{ss ss si ss so* ss* so* so* so* so* ss* ss*}", "config", trial->config, "target", trial->target,
	              "trial", trial->number, "state", run_state_names[trial->state], "seed", number_of(trial->seed),
	              "machine", ran ? trial->machine : NULL, "cpu", number_of(ran ? (double)trial->cpu : NAN), "start",
	              number_of(trial->start_unix_s), "end", number_of(trial->end_unix_s), "ran_s", number_of(trial->ran_s),
	              "ending", trial->ending, "log", trial->log);
	json_object_update_new(
	    object,
	    json_pack("{so* so* so* so* so* so* so* ss* ss* ss*}", "memory_mib", number_of(trial->cost.memory), "cpu_s",
	              number_of(trial->cost.cpu_s), "restarts", trial->restarts ? json_integer(trial->restarts) : NULL,
	              "given_up", trial->is_given_up ? json_true() : NULL, "inputs", number_of(trial->inputs), "crashes",
	              number_of(trial->crashes), "first_crash_s", number_of(trial->first_crash_s),
	              replay_names[REPLAY_COVERAGE], trial->replayed[REPLAY_COVERAGE], replay_names[REPLAY_SANITIZER],
	              trial->replayed[REPLAY_SANITIZER], "trouble", trial->trouble));
	return object;
}

/* Only what the plan has. */
static json_t *with_design(json_t *root, const Plan *plan)
{
	json_t *factors = plan->factors.count ? json_array() : NULL, *added = plan->additions ? json_array() : NULL;
	VEC_EACH (factor, plan->factors)
		json_array_append_new(factors,
		                      json_pack("{ss so}", "name", factor->name, "levels", json_of_names(factor->levels)));
	for (int i = 0; i < plan->additions; i++)
		json_array_append_new(added, json_integer(plan->added_after[i]));
	json_object_update_new(root, json_pack("{ss* so* so*}", "stop", plan->batch ? stop_rule_names[plan->stop] : NULL,
	                                       "added_after", added, "factors", factors));
	return root;
}

void journal_begin(Buffer *out, const char *mark)
{
	buffer_printf(out, "{\"fuzzstat_journal\": %d, \"mark\": \"%s\"}\n", MANIFEST_FORMAT, mark);
}

void journal_add(Buffer *out, const RunTrial *trial)
{
	json_t *object = trial_of(trial);
	char *line = memory_granted(json_dumps(object, JSON_REAL_PRECISION(15)));
	buffer_printf(out, "%s\n", line);
	free(line);
	json_decref(object);
}

void manifest_write(Buffer *out, const Manifest *manifest)
{
	if (manifest->is_journal) {
		journal_begin(out, "");
		VEC_EACH (trial, manifest->trials)
			journal_add(out, trial);
		return;
	}
	const Plan *plan = &manifest->plan;
	json_t *machines = json_array(), *stops = json_array(), *trials = json_array();
	VEC_EACH (machine, manifest->machines)
		json_array_append_new(machines,
		                      json_pack("{ss ss ss si si so*}", "name", machine->name, "processor", machine->processor,
		                                "system", machine->system, "cpus", machine->cpus, "jobs", machine->jobs,
		                                "memory_bytes", number_of(machine->memory_bytes)));
	VEC_EACH (stop, manifest->stops)
		json_array_append_new(stops, json_pack("{ss ss* si ss so* ss*}", "config", stop->config, "target", stop->target,
		                                       "trials", stop->trials, "verdict", stop->verdict, "experiment",
		                                       stop->experiment ? json_integer(stop->experiment) : NULL, "beaten_by",
		                                       stop->beaten_by));
	VEC_EACH (trial, manifest->trials)
		json_array_append_new(trials, trial_of(trial));
	buffer_add_json(
	    out,
	    with_design(json_pack("{si ss ss so si so* so so so so so si ss* ss* si so so ss* ss*}", "fuzzstat_run",
	                          MANIFEST_FORMAT, "version", manifest->version, "baseline", plan->baseline, "duration_s",
	                          number_of(plan->duration_s), "budget", plan->trials, "batch",
	                          number_of(plan->batch ? (double)plan->batch : NAN), "seed", number_of(plan->seed),
	                          "options", object_of(plan->options), "configs", sections_of(plan->configs), "targets",
	                          sections_of(plan->targets), "machines", machines, "restarts", manifest->restarts, "pause",
	                          manifest->pause, "halt", manifest->halt, "looked_at", manifest->rounds_looked_at, "stops",
	                          stops, "trials", trials, "plan_path", plan->path, "plan", plan->text),
	                plan));
}
