#include "runner/plan/plan_check.h"

#include "core/run/recipe.h"

static bool check_command(Arena *arena, const Recipe *recipe, const Command *command, const char *path, Error *error)
{
	NameList names = command_placeholders(arena, command);
	const PlanSection *target = recipe->target;
	int line = recipe->config->command_line;
	if (!command->words.count)
		return error_set(error, "%s:%d: a command names no program for the target %s", path, line, target->name);
	VEC_EACH (name, names) {
		if (text_among(*name, OWN_PLACEHOLDERS " " SEAT_PLACEHOLDERS) || (text_equal(*name, "seeds") && recipe->seeds))
			continue;
		if (fact_named(target->values, *name) || fact_named(recipe->config->values, *name))
			return error_set(error,
			                 "%s:%d: {%s} leads back to itself, or grows past the limit of 64 KiB; write its value out",
			                 path, target->line, *name);
		return error_set(
		    error,
		    "%s:%d: nothing fills in {%s} for the target %s; add `%s = …` under line %d, or use one of "
		    "{out}, {corpus}, {seed}, {config}, {target}, {trial}, {duration}, {cpu}, {cpus}, {cores} and {port}",
		    path, line, *name, target->name, *name, target->line);
	}
	return true;
}

static bool check_replay(Arena *arena, const Recipe *recipe, ReplayKind kind, const char *path, Error *error)
{
	NameList names = command_placeholders(arena, &(Command){recipe->replays[kind].words});
	VEC_EACH (name, names)
		if (!text_among(*name, "config target seeds"))
			return error_set(
			    error,
			    "%s:%d: the %s of [target %s] cannot use {%s}; a replay has {config}, {target} and the target's keys",
			    path, recipe->target->line, replay_names[kind], recipe->target->name, *name);
	return true;
}

static bool check_recipe(Arena *arena, const Recipe *recipe, const char *path, Error *error)
{
	Commands commands = recipe_commands(arena, recipe);
	VEC_EACH (command, commands)
		if (!check_command(arena, recipe, command, path, error))
			return false;
	for (ReplayKind kind = 0; kind < REPLAY_KINDS; kind++)
		if (!check_replay(arena, recipe, kind, path, error))
			return false;
	if (recipe->fuzzers.count > (size_t)recipe->cores)
		return error_set(error,
		                 "%s:%d: command is given %zu times, for as many instances, and each needs a CPU; write `cores "
		                 "= %zu`, or keep one",
		                 path, recipe->config->command_line, recipe->fuzzers.count, recipe->fuzzers.count);
	return true;
}

bool plan_check_recipes(const Plan *plan, const char *path, Error *error)
{
	bool valid = true, has_image = false, has_network = false;
	VEC_EACH (config, plan->configs)
		VEC_EACH (target, plan->targets) {
			Arena arena = {0};
			Recipe recipe = recipe_of(&arena, plan, config, target);
			valid = valid && check_recipe(&arena, &recipe, path, error);
			has_image |= recipe.image || recipe.replay_image;
			has_network |= plan_option(plan, config, target, "network") != NULL;
			arena_free(&arena);
		}
	return valid && (has_image || (!has_network && !fact_named(plan->options, "engine")) ||
	                 error_set(error, "%s: %s has no effect without an image; name one, or remove it", path,
	                           has_network ? "network" : "engine"));
}
