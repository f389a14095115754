#include "runner/launch/invocation.h"

#include "core/base/shell.h"
#include "core/run/command.h"
#include "core/run/run_provenance.h"
#include "runner/launch/fingerprint.h"
#include "runner/replay/binary.h"

#include <unistd.h>

static NameList placeholders_of(Arena *arena, const PlanSection *config)
{
	return word_placeholders(
	    arena, arena_printf(arena, "%s %s", config->command, names_join(arena, config->environment, " ")));
}

Invocation invocation_of(Arena *arena, const Plan *plan, const char *output, const PlannedTrial *trial)
{
	Invocation invocation = {.out = arena_printf(arena, "%s/%s", output, trial->id),
	                         .seed = trial_seed(plan->seed, trial->target->name, trial->number)};
	const char *corpus = arena_printf(arena, "%s/corpus", invocation.out);
	const Fact own[] = {{"out", invocation.out},
	                    {"corpus", corpus},
	                    {"seed", arena_printf(arena, "%.0f", invocation.seed)},
	                    {"config", trial->config->name},
	                    {"target", trial->target->name},
	                    {"trial", arena_printf(arena, "%d", trial->number)},
	                    {"duration", arena_printf(arena, "%.0f", ceil(plan->duration_s))}};
	FactList facts = {0};
	EACH (fact, own, COUNT_OF(own))
		VEC_PUSH(arena, facts, *fact);
	VEC_EACH (fact, trial->target->values)
		VEC_PUSH(arena, facts, *fact);
	VEC_EACH (variable, trial->config->environment)
		VEC_PUSH(arena, invocation.environment, word_filled(arena, *variable, facts));
	NameList words;
	command_split(arena, trial->config->command, &words, NULL);
	VEC_EACH (word, words) {
		NameList *list = !invocation.words.count && is_assignment(*word) ? &invocation.environment : &invocation.words;
		const char *filled = word_filled(arena, *word, facts);
		/* A target's file is no program to look for in PATH. */
		if (list == &invocation.words && !list->count && **word == '{' && !strchr(filled, '/') && !access(filled, X_OK))
			filled = arena_printf(arena, "./%s", filled);
		VEC_PUSH(arena, *list, filled);
		invocation.corpus = strstr(filled, corpus) ? corpus : invocation.corpus;
	}
	invocation.log = arena_printf(arena, "%s.log", invocation.out);
	invocation.seed = names_find(placeholders_of(arena, trial->config), "seed") >= 0 ? invocation.seed : NAN;
	return invocation;
}

/* libFuzzer writes new inputs into the first folder that it is given, and crashes into the working folder. */
void invocation_adapt(Arena *arena, Invocation *invocation)
{
	Binary binary;
	bool is_libfuzzer = binary_open(arena, &binary, invocation->words, "{target}", NULL) && binary.is_libfuzzer;
	binary_close(&binary);
	if (!is_libfuzzer)
		return;
	const char *first_folder = NULL;
	bool places_crashes = false;
	EACH (word, invocation->words.at + 1, invocation->words.count - 1) {
		places_crashes |= text_starts(*word, "-artifact_prefix=") || text_starts(*word, "-exact_artifact_path=");
		first_folder = first_folder || **word == '-' ? first_folder : *word;
	}
	NameList words = {0};
	VEC_PUSH(arena, words, invocation->words.at[0]);
	if (!places_crashes)
		VEC_PUSH(arena, words, arena_printf(arena, "-artifact_prefix=%s/", invocation->out));
	if (!first_folder || !text_starts(first_folder, invocation->out))
		VEC_PUSH(arena, words, invocation->corpus = arena_printf(arena, "%s/corpus", invocation->out));
	EACH (word, invocation->words.at + 1, invocation->words.count - 1)
		VEC_PUSH(arena, words, *word);
	invocation->words = words;
}

const char *invocation_words(Arena *arena, const Invocation *invocation)
{
	Buffer text = {0};
	VEC_EACH (variable, invocation->environment) {
		int length = (int)strcspn(*variable, "=");
		buffer_join(&text, " ",
		            arena_printf(arena, "%.*s=%s", length, *variable, shell_word(arena, *variable + length + 1)));
	}
	VEC_EACH (word, invocation->words)
		buffer_join(&text, " ", shell_word(arena, *word));
	return buffer_finish(&text, arena);
}

static void add_hash(Arena *arena, PlanSection *section, const char *name, const char *path, const char *output)
{
	const char *hash = fact_named(section->hashes, name) ? NULL : path_fingerprint(arena, path, output);
	if (hash)
		VEC_PUSH(arena, section->hashes, (Fact){name, hash});
}

static bool examine_target(Arena *arena, const Plan *plan, PlanSection *target, const char *plan_path,
                           const char *output, Error *error)
{
	VEC_EACH (fact, target->values) {
		bool is_used = false;
		VEC_EACH (config, plan->configs)
			is_used |= names_find(placeholders_of(arena, config), fact->name) >= 0;
		const char *path = text_equal(fact->name, "binary") && access(fact->value, F_OK)
		                       ? process_find(arena, fact->value)
		                       : fact->value;
		if (is_used && text_among(fact->name, "binary seeds dict") && (!path || access(path, F_OK)))
			return error_set(error, "%s:%d: the %s of [target %s], '%s', is not there; paths are relative to the plan",
			                 plan_path, target->line, fact->name, target->name, fact->value);
		if (is_used && path)
			add_hash(arena, target, fact->value, path, output);
	}
	return true;
}

static bool examine_config(Arena *arena, const Plan *plan, PlanSection *config, const char *plan_path,
                           const char *output, Error *error)
{

	VEC_EACH (target, plan->targets) {
		Arena scratch = {0};
		const char *program = arena_string(
		               arena,
		               invocation_of(&scratch, plan, output, &(PlannedTrial){config, target, 1, "1"}).words.at[0]),
		           *path = process_find(arena, program);
		arena_free(&scratch);
		if (!path)
			return error_set(error, "%s:%d: '%s' is no program that can be run; %s", plan_path, config->command_line,
			                 program,
			                 strchr(program, '/') ? "paths are relative to the plan, and the file must be executable"
			                                      : "install it, or give its path, with ./ for one beside the plan");
		Programs programs = programs_of(arena, config, target);
		add_hash(arena, config, programs.fuzzer, path, output);
		const char *build =
		    programs.build && access(programs.build, F_OK) ? process_find(arena, programs.build) : programs.build;
		if (build && !fact_named(target->hashes, programs.build))
			add_hash(arena, config, programs.build, build, output);
	}
	return true;
}

bool plan_examine_files(Arena *arena, Plan *plan, const char *plan_path, const char *output, Error *error)
{
	VEC_EACH (target, plan->targets)
		if (!examine_target(arena, plan, target, plan_path, output, error))
			return false;
	VEC_EACH (config, plan->configs)
		if (!examine_config(arena, plan, config, plan_path, output, error))
			return false;
	return true;
}
