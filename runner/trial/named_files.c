#include "runner/trial/named_files.h"

#include "core/run/command.h"
#include "runner/files/fingerprint.h"
#include "runner/files/tree.h"

#include <sys/stat.h>
#include <unistd.h>

#define GONE ""

typedef struct NamedFile {
	const char *name; /* as the plan has it */
	const char *path; /* NULL where it is not on this machine */
} NamedFile;

typedef VEC(NamedFile) NamedFiles;

typedef struct Walk {
	Arena *arena;
	const Runner *runner;
	const Recipe *recipe;
	NamedFiles files;
} Walk;

/* In an image, only the plan's own files are the machine's. */
static const char *path_of(const Walk *listing, const char *name, bool is_program)
{
	const char *path = with_home(listing->arena, name);
	if (listing->recipe->image)
		return *name != '/' || path_is_within(name, listing->runner->folder) ? path : NULL;
	const char *found = is_program ? process_find(listing->arena, path) : NULL;
	return found && (strchr(path, '/') || access(path, X_OK)) ? found : path;
}

static void add_name(Walk *listing, const char *name, bool is_program)
{
	VEC_EACH (file, listing->files)
		if (text_equal(file->name, name))
			return;
	if (name && *name && !word_placeholders(listing->arena, name).count)
		VEC_PUSH(listing->arena, listing->files, (NamedFile){name, path_of(listing, name, is_program)});
}

/* The word itself, and what it may hold: --dict=PATH, -xPATH, A:B, or a script for sh -c. */
static void add_word(Walk *listing, const char *written)
{
	Arena *arena = listing->arena;
	const char *word = recipe_word(arena, listing->recipe, written, (FactList){0}), *sign = strchr(word, '=');
	add_name(listing, word, false);
	add_name(listing, sign ? sign + 1 : NULL, false);
	add_name(listing, *word == '-' && strchr(word, '/') && !sign ? word + 2 : NULL, false);
	for (size_t length; *word; word += length + (word[length] != '\0'))
		if ((length = strcspn(word, " \t=:,;\"'")))
			add_name(listing, arena_span(arena, word, length), false);
}

/* What runs before and after a trial is there to change things, so only its program counts. */
static NamedFiles files_of(Arena *arena, const Runner *runner, const Recipe *recipe)
{
	Walk listing = {arena, runner, recipe};
	Commands commands = recipe_commands(arena, recipe);
	VEC_EACH (command, commands)
		add_name(&listing, recipe_word(arena, recipe, command->words.at[0], (FactList){0}), true);
	add_name(&listing, recipe_programs(arena, recipe).build, true);
	add_name(&listing, recipe->seeds, false);
	EACH (command, commands.at, recipe->fuzzers.count + recipe->beside.count) {
		VEC_EACH (word, command->words)
			add_word(&listing, *word);
		VEC_EACH (variable, command->environment)
			if (!text_starts(*variable, "PATH=") && !text_starts(*variable, "HOME=") && !strstr(*variable, "TMPDIR="))
				add_word(&listing, strchr(*variable, '=') + 1);
	}
	return listing.files;
}

/* A folder that holds the output, or that everybody writes to, keeps changing. */
static bool can_be_hashed(Arena *arena, const Runner *runner, const char *path)
{
	struct stat status;
	if (!path || stat(path, &status) || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
		return false;
	const char *real = path_absolute(arena, path);
	return !path_is_within(real, runner->output) && !path_is_within(real, "/proc") && !path_is_within(real, "/sys") &&
	       (S_ISREG(status.st_mode) || !(status.st_mode & S_ISVTX || path_is_within(runner->output, real) ||
	                                     path_is_within(runner->folder, real) || text_equal(real, "/dev")));
}

typedef struct Examiner {
	Runner *runner;
	Map examined;   /* a Fact of stamp and hash for each path */
	bool knows_all; /* the manifest has all that this config and target named when they first ran */
} Examiner;

static Fact fingerprint_of(Examiner *examiner, const PlanSection *section, NamedFile file)
{
	Arena *arena = &examiner->runner->arena;
	Fact *found = map_get(&examiner->examined, file.path);
	if (!found) {
		found = ARENA_NEW(arena, Fact, 1);
		found->name = path_stamp(arena, file.path);
		found->value = text_equal(found->name, fact_named(section->stamps, file.name))
		                   ? fact_named(section->hashes, file.name)
		                   : NULL;
		found->value = found->value ? found->value : path_fingerprint(arena, file.path);
		map_put(&examiner->examined, file.path, found);
	}
	return *found;
}

static bool is_value_of(const PlanSection *target, const char *name)
{
	VEC_EACH (fact, target->values)
		if (text_equal(fact->value, name))
			return true;
	return false;
}

/* What was not there at first is the trials' own work. */
static void examine_file(Examiner *examiner, PlanSection *config, PlanSection *target, NamedFile file)
{
	Arena *arena = &examiner->runner->arena;
	bool is_targets = fact_named(target->hashes, file.name) ||
	                  (!fact_named(config->hashes, file.name) && is_value_of(target, file.name));
	PlanSection *section = is_targets ? target : config;
	bool was_hashed = fact_named(section->hashes, file.name),
	     is_there = can_be_hashed(arena, examiner->runner, file.path);
	if (!was_hashed && (!is_there || examiner->knows_all))
		return;
	Fact found = is_there ? fingerprint_of(examiner, section, file) : (Fact){GONE, GONE};
	fact_put(arena, &section->stamps, arena_string(arena, file.name), found.name);
	fact_put(arena, &section->hashes, arena_string(arena, file.name), found.value ? found.value : GONE);
}

static bool examine_image(Examiner *examiner, PlanSection *config, PlanSection *target, const char *name, Error *error)
{
	Arena *arena = &examiner->runner->arena;
	const Image *image = runner_image(examiner->runner, name, error);
	const char *key = arena_printf(arena, IMAGE_PREFIX "%s", name);
	if (image && image->id)
		fact_put(arena, &config->hashes, key, image->id + (text_starts(image->id, "sha256:") ? strlen("sha256:") : 0));
	else if (image)
		examine_file(examiner, config, target, (NamedFile){key, image->name});
	return image;
}

static bool check_values(Arena *arena, const Runner *runner, const Recipe *recipe, Error *error)
{
	const Walk listing = {arena, runner, recipe};
	NamedFiles files = files_of(arena, runner, recipe);
	VEC_EACH (fact, recipe->target->values) {
		const char *name = recipe_value(arena, recipe, fact->name);
		VEC_EACH (file, files)
			if (text_among(fact->name, "binary seeds dict") && text_equal(file->name, name) && file->path &&
			    access(file->path, F_OK) && !(recipe->image && text_equal(fact->name, "binary") && !strchr(name, '/')))
				return error_set(error,
				                 "%s:%d: the %s of [target %s], '%s', is not there; paths are relative to the plan",
				                 runner->plan_path, recipe->target->line, fact->name, recipe->target->name, name);
	}
	Commands commands = recipe_commands(arena, recipe);
	EACH (replay, recipe->replays, REPLAY_KINDS)
		if (replay->words.count && !recipe->replay_image && !recipe->image)
			VEC_PUSH(arena, commands, *replay);
	VEC_EACH (command, commands) {
		const char *program = recipe_word(arena, recipe, command->words.at[0], (FactList){0}),
		           *path = path_of(&listing, program, true);
		bool is_images = recipe->image && (!path || !strchr(program, '/')),
		     is_build = text_equal(program, recipe_programs(arena, recipe).build);
		if (!is_images && !word_placeholders(arena, program).count &&
		    !process_find(arena, is_build && !strchr(path, '/') ? arena_printf(arena, "./%s", path)
		                                                        : with_home(arena, program)))
			return error_set(error, "%s:%d: '%s' is no program that can be run; %s", runner->plan_path,
			                 command - commands.at < (long)recipe->fuzzers.count ? recipe->config->command_line
			                                                                     : recipe->target->line,
			                 program,
			                 strchr(program, '/') ? "paths are relative to the plan, and the file must be executable"
			                                      : "install it, or give its path, with ./ for one beside the plan");
	}
	return true;
}

static bool examine_recipe(Examiner *examiner, PlanSection *config, PlanSection *target, Error *error)
{
	Runner *runner = examiner->runner;
	Arena arena = {0};
	Recipe recipe = recipe_of(&arena, &runner->plan, config, target);
	const Plan *stored = &runner->ledger.manifest.plan;
	const PlanSection *earlier = section_named(stored->configs, config->name);
	examiner->knows_all = earlier && earlier->stamps.count &&
	                      ledger_trial(&runner->ledger, run_trial_id(&arena, config->name, target->name, 1));
	bool done = (!recipe.image || examine_image(examiner, config, target, recipe.image, error)) &&
	            (!recipe.replay_image || runner_image(runner, recipe.replay_image, error)) &&
	            check_values(&arena, runner, &recipe, error);
	NamedFiles files = files_of(&arena, runner, &recipe);
	VEC_EACH (file, files)
		examine_file(examiner, config, target, *file);
	arena_free(&arena);
	return done;
}

static void recall_hashes(Arena *arena, SectionList sections, SectionList stored)
{
	VEC_EACH (section, sections) {
		const PlanSection *earlier = section_named(stored, section->name);
		if (!earlier)
			continue;
		VEC_EACH (hash, earlier->hashes)
			VEC_PUSH(arena, section->hashes, (Fact){arena_string(arena, hash->name), arena_string(arena, hash->value)});
		VEC_EACH (stamp, earlier->stamps)
			VEC_PUSH(arena, section->stamps,
			         (Fact){arena_string(arena, stamp->name), arena_string(arena, stamp->value)});
	}
}

bool named_files_examine(Runner *runner, Error *error)
{
	Examiner examiner = {runner};
	const Plan *plan = &runner->plan, *stored = &runner->ledger.manifest.plan;
	recall_hashes(&runner->arena, plan->configs, stored->configs);
	recall_hashes(&runner->arena, plan->targets, stored->targets);
	bool done = true;
	VEC_EACH (config, plan->configs)
		VEC_EACH (target, plan->targets) {
			bool is_others = runner->only && (config != runner->only->config || target != runner->only->target) &&
			                 section_named(stored->configs, config->name) &&
			                 section_named(stored->targets, target->name);
			done = done && (is_others || examine_recipe(&examiner, config, target, error));
		}
	map_free(&examiner.examined);
	return done;
}

bool named_files_unchanged(const Runner *runner, const Recipe *recipe, Error *error)
{
	Arena arena = {0};
	NamedFiles files = files_of(&arena, runner, recipe);
	if (recipe->image)
		VEC_PUSH(&arena, files,
		         (NamedFile){arena_printf(&arena, IMAGE_PREFIX "%s", recipe->image), with_home(&arena, recipe->image)});
	bool same = true;
	VEC_EACH (file, files) {
		const PlanSection *section = fact_named(recipe->target->stamps, file->name) ? recipe->target : recipe->config;
		const char *stamp = fact_named(section->stamps, file->name);
		if (same && stamp && file->path && !text_equal(stamp, path_stamp(&arena, file->path)) &&
		    !text_equal(fact_named(section->hashes, file->name), path_fingerprint(&arena, file->path)))
			same = error_set(
			    error,
			    "the content of %s has changed since the run began, and further trials would not be comparable: "
			    "put it back and run the same command again, or name another output",
			    file->name);
	}
	arena_free(&arena);
	return same;
}
