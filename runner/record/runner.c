#include "runner/record/runner.h"

#include "runner/files/tree.h"

#include <unistd.h>

const Image *runner_image(Runner *runner, const char *name, Error *error)
{
	Arena *arena = &runner->arena;
	Image *image = map_get(&runner->images, name);
	if (image)
		return image;
	image = ARENA_NEW(arena, Image, 1);
	if (!image_find(arena, fact_named(runner->plan.options, "engine"), with_home(arena, arena_string(arena, name)),
	                image, error))
		return NULL;
	map_put(&runner->images, name, image);
	return image;
}

/* An absolute path is the image's own, but one that leads out of the plan's folder is meant to be the machine's. */
static void mount_outside(Arena *arena, const Recipe *recipe, Command command, NameList *mounts)
{
	VEC_EACH (word, command.words) {
		const char *filled = recipe_word(arena, recipe, *word, (FactList){0}),
		           *path = strchr(filled, '=') ? strchr(filled, '=') + 1 : filled;
		if ((text_starts(path, "../") || text_starts(path, "~/")) && !access(path = with_home(arena, path), F_OK) &&
		    names_find(*mounts, path = path_absolute(arena, path)) < 0)
			VEC_PUSH(arena, *mounts, path);
	}
}

Container runner_container(Arena *arena, const Runner *runner, const Recipe *recipe, const Image *image,
                           const char *owner)
{
	Container container = {image, owner};
	Commands commands = recipe_commands(arena, recipe);
	VEC_PUSH(arena, container.read_only, runner->folder);
	VEC_EACH (command, commands)
		mount_outside(arena, recipe, *command, &container.read_only);
	EACH (command, recipe->replays, REPLAY_KINDS)
		mount_outside(arena, recipe, *command, &container.read_only);
	return container;
}

Recipe runner_recipe(Arena *arena, const Runner *runner, const PlannedTrial *trial)
{
	return recipe_of(arena, &runner->plan, trial->config, trial->target);
}

const char *trial_folder(Arena *arena, const Runner *runner, const PlannedTrial *trial)
{
	return arena_printf(arena, "%s/%s", runner->output, trial->id);
}

const char *with_home(Arena *arena, const char *word)
{
	const char *home = getenv("HOME"), *sign = strchr(word, '='), *at = *word != '~' && sign ? sign + 1 : word;
	bool names_home = home && *at == '~' && (!at[1] || at[1] == '/');
	return names_home ? arena_printf(arena, "%.*s%s%s", (int)(at - word), word, home, at + 1) : word;
}
