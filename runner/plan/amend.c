#include "runner/plan/amend.h"
#include "core/run/recipe.h"
#include "importers/format/secrets.h"
#include <string.h>

static bool has_trials(const Manifest *manifest, const char *name, bool is_config)
{
	VEC_EACH (trial, manifest->trials)
		if (text_equal(is_config ? trial->config : trial->target, name))
			return true;
	return false;
}

/* The first name whose value is another, or is gone. New names change nothing that has run. */
static const char *changed_fact(FactList before, FactList after)
{
	VEC_EACH (fact, before)
		if (!text_equal(fact->value, fact_named(after, fact->name)))
			return fact->name;
	return NULL;
}

/* Of those that shape a trial, the first that is new, gone or another. */
static const char *changed_option(Arena *arena, FactList before, FactList after)
{
	NameList keys = names_split(arena, TRIAL_KEYS, ' ');
	VEC_EACH (key, keys)
		if (!text_equal(fact_named(before, *key), fact_named(after, *key)))
			return *key;
	return NULL;
}

static const char *change_in(Arena *arena, const PlanSection *before, const PlanSection *after)
{
	/* An earlier release took every key of a target for a value, and acted on none. */
	FactList values = {0};
	VEC_EACH (fact, before->values)
		if (fact_named(after->values, fact->name) ||
		    !(text_among(fact->name, "env environment " REPLAY_KEYS) || text_starts(fact->name, "env.")))
			VEC_PUSH(arena, values, *fact);
	const char *key = changed_fact(values, after->values), *file = changed_fact(before->hashes, after->hashes);
	key = key ? key : changed_option(arena, before->options, after->options);
	if (!text_equal(names_join(arena, before->commands, "\n"), names_join(arena, after->commands, "\n")))
		return "its command";
	if (values.count == before->values.count &&
	    !text_equal(names_join(arena, before->environment, "\n"), names_join(arena, after->environment, "\n")))
		return "its environment";
	return key ? arena_printf(arena, "its %s", key) : file ? arena_printf(arena, "the content of %s", file) : NULL;
}

/* In words, from the colon after the plan's name on; NULL for none. */
static const char *change_in_sections(Arena *arena, const Manifest *manifest, const Plan *plan, bool of_configs)
{
	SectionList before = of_configs ? manifest->plan.configs : manifest->plan.targets,
	            after = of_configs ? plan->configs : plan->targets;
	const char *kind = of_configs ? "config" : "target";
	VEC_EACH (section, before) {
		if (!has_trials(manifest, section->name, of_configs))
			continue;
		const PlanSection *now = section_named(after, section->name);
		if (!now)
			return arena_printf(arena, ": [%s %s] is gone", kind, section->name);
		const char *change = change_in(arena, section, now);
		if (change)
			return arena_printf(arena, ":%d: in [%s %s], %s has changed", now->line, kind, now->name, change);
	}
	return NULL;
}

static const char *change_in_campaign(Arena *arena, const Plan *before, const Plan *after)
{
	if (before->duration_s != after->duration_s)
		return arena_printf(arena, ": the duration was %s", number_duration(arena, before->duration_s));
	if (before->batch != after->batch)
		return before->batch ? arena_printf(arena, ": the batch was %d", before->batch) : ": there was no batch";
	if (before->stop != after->stop)
		return arena_printf(arena, ": stop was %s", stop_rule_names[before->stop]);
	if (before->stop != STOP_TARGETS)
		VEC_EACH (target, after->targets)
			if (!section_named(before->targets, target->name))
				return arena_printf(
				    arena,
				    ":%d: [target %s] is new, and `stop = %s` holds only for the targets that were fixed at the start",
				    target->line, target->name, stop_rule_names[before->stop]);
	if (before->additions == MOST_EXPERIMENTS - 1 && after->trials > before->trials)
		return arena_printf(arena, ": trials have been added %d times, which is the limit", before->additions);
	if (after->trials < before->trials)
		return arena_printf(arena, ": the trials were %d", before->trials);
	const char *key = changed_option(arena, before->options, after->options);
	if (key)
		return fact_named(before->options, key)
		           ? arena_printf(arena, ": %s was %s", key, fact_named(before->options, key))
		           : arena_printf(arena, ": there was no %s", key);
	if (!text_equal(before->baseline, after->baseline))
		return arena_printf(arena, ": the baseline was %s", before->baseline);
	return known(after->seed) && after->seed != before->seed ? arena_printf(arena, ": the seed was %.0f", before->seed)
	                                                         : NULL;
}

/* A test with looks holds only for the budget that was fixed before its first trial. */
static void divide_into_experiments(const Manifest *stored, Plan *written)
{
	const Plan *before = &stored->plan;
	written->additions = stored->trials.count ? before->additions : 0;
	memcpy(written->added_after, before->added_after, sizeof written->added_after);
	if (before->batch && written->trials > before->trials && manifest_has_begun(stored, before->additions))
		written->added_after[written->additions++] = before->trials;
}

bool plan_continues(const Manifest *stored, Plan *written, const char *plan_path, Error *error)
{
	Arena arena = {0};
	/* Both as a manifest keeps them now. */
	Manifest hidden = *stored;
	hidden.plan = plan_without_secrets(&arena, &stored->plan);
	const Manifest *manifest = &hidden;
	const Plan safe = plan_without_secrets(&arena, written), *plan = &safe;
	const char *change = manifest->trials.count ? change_in_campaign(&arena, &manifest->plan, plan) : NULL;
	for (int of_configs = 1; of_configs >= 0 && !change; of_configs--)
		change = change_in_sections(&arena, manifest, plan, of_configs);
	if (change)
		error_set(error,
		          "%s%s. %s holds trials of the plan as it was, and changed ones would not be comparable: put that "
		          "back, or name another output",
		          plan_path, change, plan->output);
	else
		divide_into_experiments(stored, written);
	arena_free(&arena);
	return !change;
}
