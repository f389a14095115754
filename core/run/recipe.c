#include "core/run/recipe.h"

#include "core/run/command.h"

#define SEEDS "{seeds}"
#define PATH_ENDS " \t=,:;'\""

/* Past these a placeholder stays open, which the plan's reader refuses. */
enum { DEEPEST = 8, MOST_WORDS = 4096 };

typedef struct Filler {
	Arena *arena;
	Recipe *recipe;
	FactList values; /* all but the seeds */
} Filler;

static const char *with_values(const Filler *filler, const char *word)
{
	for (int depth = 0; depth < DEEPEST && strchr(word, '{'); depth++) {
		const char *before = word;
		if (text_equal(word = word_filled(filler->arena, word, filler->values), before))
			break;
	}
	return word;
}

/* The first path with {seeds} in it, such as {seeds}/json, is the seeds. Only that one is left open, as {seeds}. */
static const char *with_seeds_marked(const Filler *filler, const char *word, bool may_name_them)
{
	Arena *arena = filler->arena;
	Recipe *recipe = filler->recipe;
	const char *value = fact_named(recipe->target->values, "seeds");
	if (!value)
		return word;
	FactList seeds = {&(Fact){"seeds", with_values(filler, value)}, 1};
	if (may_name_them && text_equal(word, seeds.at->value))
		word = SEEDS;
	Buffer marked = {0};
	for (const char *at; (at = strcasestr(word, SEEDS));) {
		const char *start = at, *end = at + strcspn(at, PATH_ENDS);
		while (start > word && !strchr(PATH_ENDS, start[-1]))
			start--;
		start = *start == '-' ? at : start;
		const char *path = word_filled(arena, arena_span(arena, start, (size_t)(end - start)), seeds),
		           *named = recipe_word(arena, recipe, path, (FactList){0});
		if (!recipe->seeds && may_name_them && !word_placeholders(arena, named).count)
			recipe->seeds = named;
		buffer_printf(&marked, "%.*s%s", (int)(start - word), word, text_equal(named, recipe->seeds) ? SEEDS : path);
		word = end;
	}
	buffer_add(&marked, word);
	return buffer_finish(&marked, arena);
}

/* {args}, or a config's level of a factor, stands for several words where it is a word by itself. */
static const char *words_behind(const Filler *filler, const char *word)
{
	NameList names = word_placeholders(filler->arena, word);
	if (names.count != 1 || strlen(word) != strlen(names.at[0]) + 2)
		return NULL;
	const char *level = fact_named(filler->recipe->config->values, names.at[0]);
	return level || !text_equal(names.at[0], "args") ? level : fact_named(filler->values, "args");
}

static void add_words(const Filler *filler, Command *command, const char *text, int depth, bool is_fuzzer)
{
	NameList words;
	command_split(filler->arena, text, &words, NULL);
	VEC_EACH (word, words) {
		const char *inner = depth < DEEPEST && command->words.count < MOST_WORDS ? words_behind(filler, *word) : NULL;
		NameList *list = !command->words.count && is_assignment(*word) ? &command->environment : &command->words;
		if (inner)
			add_words(filler, command, inner, depth + 1, is_fuzzer);
		else
			VEC_PUSH(filler->arena, *list, with_seeds_marked(filler, with_values(filler, *word), is_fuzzer));
	}
}

static void add_variables(const Filler *filler, Command *command, const PlanSection *section, bool is_fuzzer)
{
	VEC_EACH (variable, section->environment)
		VEC_PUSH(filler->arena, command->environment,
		         with_seeds_marked(filler, with_values(filler, *variable), is_fuzzer));
}

/* A replay is the same for every config, so it gets the target's variables alone. */
static Command command_of(const Filler *filler, const char *text, bool is_fuzzer, bool is_replay)
{
	Command own = {0}, command = {0};
	if (!text)
		return command;
	add_words(filler, &own, text, 0, is_fuzzer);
	add_variables(filler, &command, filler->recipe->target, is_fuzzer);
	if (!is_replay)
		add_variables(filler, &command, filler->recipe->config, is_fuzzer);
	VEC_EACH (variable, own.environment)
		VEC_PUSH(filler->arena, command.environment, *variable);
	command.words = own.words;
	return command;
}

static Commands helpers_of(const Filler *filler, const Plan *plan, const char *key)
{
	Commands commands = {0};
	const FactList options[] = {plan->options, filler->recipe->target->options, filler->recipe->config->options};
	EACH (own, options, COUNT_OF(options))
		if (fact_named(*own, key))
			VEC_PUSH(filler->arena, commands, command_of(filler, fact_named(*own, key), false, false));
	return commands;
}

static const char *name_or_none(const Filler *filler, const char *value)
{
	value = value ? recipe_word(filler->arena, filler->recipe, with_values(filler, value), (FactList){0}) : "";
	return !*value || text_among(value, "none no") ? NULL : value;
}

static bool names_seeds(const PlanSection *section)
{
	bool named = false;
	VEC_EACH (text, section->commands)
		named = named || strcasestr(*text, SEEDS);
	VEC_EACH (variable, section->environment)
		named = named || strcasestr(*variable, SEEDS);
	VEC_EACH (fact, section->values)
		named = named || strcasestr(fact->value, SEEDS);
	return named;
}

/* A config that lacks {seeds} beside one that has it starts from nothing. Where none has it, all get them some other
 * way. */
static bool has_seeds_unsaid(const Plan *plan, const PlanSection *target)
{
	bool named = names_seeds(target);
	VEC_EACH (config, plan->configs)
		named = named || names_seeds(config);
	return !named;
}

Recipe recipe_of(Arena *arena, const Plan *plan, const PlanSection *config, const PlanSection *target)
{
	Recipe recipe = {config, target, .cores = plan_cores(plan, config, target)};
	Filler filler = {arena, &recipe};
	VEC_EACH (fact, config->values)
		VEC_PUSH(arena, filler.values, *fact);
	VEC_EACH (fact, target->values)
		if (!text_equal(fact->name, "seeds"))
			VEC_PUSH(arena, filler.values, *fact);
	VEC_EACH (text, config->commands)
		VEC_PUSH(arena, recipe.fuzzers, command_of(&filler, *text, true, false));
	if (!recipe.seeds && has_seeds_unsaid(plan, target))
		with_seeds_marked(&filler, SEEDS, true);
	recipe.before = helpers_of(&filler, plan, "before");
	recipe.beside = helpers_of(&filler, plan, "beside");
	recipe.after = helpers_of(&filler, plan, "after");
	for (ReplayKind kind = 0; kind < REPLAY_KINDS; kind++)
		recipe.replays[kind] = command_of(&filler, fact_named(target->options, replay_names[kind]), false, true);
	const char *restart = plan_option(plan, config, target, "restart"),
	           *replay_image = fact_named(target->options, "replay_image");
	recipe.restart = !restart || text_among(restart, "crash") ? RESTART_CRASH
	                 : text_among(restart, "no")              ? RESTART_NO
	                                                          : RESTART_ALWAYS;
	recipe.image = name_or_none(&filler, plan_option(plan, config, target, "image"));
	recipe.replay_image = name_or_none(&filler, replay_image ? replay_image : plan_option(plan, NULL, target, "image"));
	recipe.network = name_or_none(&filler, plan_option(plan, config, target, "network"));
	return recipe;
}

Commands recipe_commands(Arena *arena, const Recipe *recipe)
{
	Commands all = {0};
	const Commands lists[] = {recipe->fuzzers, recipe->beside, recipe->before, recipe->after};
	EACH (list, lists, COUNT_OF(lists))
		VEC_EACH (command, *list)
			VEC_PUSH(arena, all, *command);
	return all;
}

const char *recipe_word(Arena *arena, const Recipe *recipe, const char *word, FactList own)
{
	FactList facts = {ARENA_COPY(arena, own.at, own.count), own.count, own.count};
	facts.at = own.count ? facts.at : NULL;
	VEC_PUSH(arena, facts, (Fact){"config", recipe->config->name});
	VEC_PUSH(arena, facts, (Fact){"target", recipe->target->name});
	VEC_PUSH(arena, facts, (Fact){"seeds", recipe->seeds});
	return word_filled(arena, word, facts);
}

static const char *with_all_values(Arena *arena, const Recipe *recipe, const char *word)
{
	Filler filler = {arena};
	VEC_EACH (fact, recipe->config->values)
		VEC_PUSH(arena, filler.values, *fact);
	VEC_EACH (fact, recipe->target->values)
		VEC_PUSH(arena, filler.values, *fact);
	return recipe_word(arena, recipe, with_values(&filler, word), (FactList){0});
}

const char *recipe_value(Arena *arena, const Recipe *recipe, const char *key)
{
	return with_all_values(arena, recipe, arena_printf(arena, "{%s}", key));
}

NameList command_placeholders(Arena *arena, const Command *command)
{
	return word_placeholders(arena, arena_printf(arena, "%s %s", names_join(arena, command->words, " "),
	                                             names_join(arena, command->environment, " ")));
}

bool commands_use(Arena *arena, Commands commands, const char *placeholder)
{
	VEC_EACH (command, commands)
		if (names_find(command_placeholders(arena, command), placeholder) >= 0)
			return true;
	return false;
}

/* The build follows --, where options may name others, such as one for CmpLog. */
Programs recipe_programs(Arena *arena, const Recipe *recipe)
{
	NameList words = recipe->fuzzers.count ? recipe->fuzzers.at->words : (NameList){0}, written = {0};
	if (!words.count)
		return (Programs){0};
	const char *build = NULL;
	command_split(arena, recipe->config->commands.at[0], &written, NULL);
	VEC_EACH (word, written)
		if (!build && !is_assignment(*word) && names_find(word_placeholders(arena, *word), "binary") >= 0)
			build = with_all_values(arena, recipe, *word);
	long dashes = names_find(words, "--");
	if (dashes >= 0 && (size_t)dashes + 1 < words.count)
		build = words.at[dashes + 1];
	if (!build && strcasestr(words.at[0], "{target}"))
		build = words.at[0];
	return (Programs){recipe_word(arena, recipe, words.at[0], (FactList){0}),
	                  build ? recipe_word(arena, recipe, build, (FactList){0}) : NULL};
}
