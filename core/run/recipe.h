/* What a config runs on a target: the plan's commands with its values filled in, and a trial's placeholders still open.
 */
#pragma once

#include "core/model/manifest.h"

/* The placeholders that fuzzstat fills in by itself, and those that it does unless a target has such a key. */
#define OWN_PLACEHOLDERS "out corpus seed config target trial duration"
#define SEAT_PLACEHOLDERS "cpu cpus cores port"
/* The keys of any section that say how its trials run, and those of a target that say how they are replayed. */
#define TRIAL_KEYS "restart cores image network before beside after"
#define REPLAY_KEYS "coverage sanitizer replay_image"
/* Before the name of an image among a section's hashes. */
#define IMAGE_PREFIX "image "

typedef struct Command {
	NameList words; /* none where the plan has no such command */
	NameList environment;
} Command;

typedef VEC(Command) Commands;
typedef enum Restart { RESTART_CRASH, RESTART_NO, RESTART_ALWAYS } Restart;

typedef struct Recipe {
	const PlanSection *config, *target;
	Commands fuzzers, before, beside, after;
	Command replays[REPLAY_KINDS];
	const char *seeds; /* the path that {seeds} stands for; NULL where no fuzzer is given any */
	const char *image, *replay_image, *network; /* NULL for none */
	Restart restart;
	int cores;
} Recipe;

Recipe recipe_of(Arena *arena, const Plan *plan, const PlanSection *config, const PlanSection *target);
/* All but the replays. */
Commands recipe_commands(Arena *arena, const Recipe *recipe);
/* With {config}, {target} and those facts filled in, and {seeds} unless they have it. */
const char *recipe_word(Arena *arena, const Recipe *recipe, const char *word, FactList own);
/* Of a key of its target, filled in likewise. */
const char *recipe_value(Arena *arena, const Recipe *recipe, const char *key);
/* Those that are still open in it. */
NameList command_placeholders(Arena *arena, const Command *command);
bool commands_use(Arena *arena, Commands commands, const char *placeholder);

/* The files that it runs, as its first command names them. Either is NULL where that cannot be told. */
typedef struct Programs {
	const char *fuzzer, *build;
} Programs;

Programs recipe_programs(Arena *arena, const Recipe *recipe);
