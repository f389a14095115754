#include "core/run/run_provenance.h"

#include "core/base/number.h"
#include "core/run/command.h"

static bool names_key(Arena *arena, const char *word, const char *key)
{
	return names_find(word_placeholders(arena, word), key) >= 0;
}

static const char *filled(Arena *arena, const char *word, const PlanSection *config, const PlanSection *target)
{
	FactList facts = {0};
	VEC_PUSH(arena, facts, (Fact){"config", config->name});
	VEC_PUSH(arena, facts, (Fact){"target", target->name});
	VEC_EACH (fact, target->values)
		VEC_PUSH(arena, facts, *fact);
	return word ? word_filled(arena, word, facts) : NULL;
}

/* The build follows --, where options may name others, such as one for CmpLog. */
Programs programs_of(Arena *arena, const PlanSection *config, const PlanSection *target)
{
	NameList words = {0};
	if (config->command)
		command_split(arena, config->command, &words, NULL);
	const char *fuzzer = NULL, *build = NULL;
	for (size_t i = 0; i < words.count; i++) {
		if (!fuzzer && is_assignment(words.at[i]))
			continue;
		fuzzer = fuzzer ? fuzzer : words.at[i];
		if (text_equal(words.at[i], "--") && i + 1 < words.count)
			build = words.at[i + 1];
		if (!build && names_key(arena, words.at[i], "binary"))
			build = words.at[i];
		if (!build && i + 1 == words.count && names_key(arena, fuzzer, "target"))
			build = fuzzer;
	}
	return (Programs){filled(arena, fuzzer, config, target), filled(arena, build, config, target)};
}

static const char *hash_of(const char *path, const PlanSection *config, const PlanSection *target)
{
	const char *hash = path ? fact_named(config->hashes, path) : NULL;
	return hash || !path ? hash : fact_named(target->hashes, path);
}

static const char *seeds_of(Arena *arena, const PlanSection *config, const PlanSection *target)
{
	NameList words = {0};
	if (config->command)
		command_split(arena, config->command, &words, NULL);
	VEC_EACH (word, words)
		if (names_key(arena, *word, "seeds"))
			return filled(arena, strchr(*word, '=') ? strchr(*word, '=') + 1 : *word, config, target);
	return NULL;
}

Provenance run_provenance(Arena *arena, const Manifest *manifest, const RunTrial *trial)
{
	Provenance provenance = {{
	    [DETAIL_MACHINE] = *trial->machine ? trial->machine : NULL,
	    [DETAIL_START] = provenance_date(arena, trial->start_unix_s),
	    [DETAIL_FINISH] = provenance_date(arena, trial->end_unix_s),
	    [DETAIL_RANDOM_SEED] = known(trial->seed) ? number_exact(arena, trial->seed) : NULL,
	    [DETAIL_ENDING] = trial->ending ? trial->ending : run_state_names[trial->state],
	    [DETAIL_LOG] = trial->log,
	}};
	VEC_EACH (machine, manifest->machines)
		if (text_equal(machine->name, trial->machine) && *machine->processor)
			provenance.of[DETAIL_PROCESSOR] = machine->processor;
	const PlanSection *config = section_named(manifest->plan.configs, trial->config),
	                  *target = section_named(manifest->plan.targets, trial->target);
	if (!config || !target)
		return provenance;
	Arena scratch = {0};
	Programs programs = programs_of(&scratch, config, target);
	provenance.of[DETAIL_FUZZER] = hash_of(programs.fuzzer, config, target);
	provenance.of[DETAIL_BUILD] = hash_of(programs.build, config, target);
	provenance.of[DETAIL_SEEDS] = hash_of(seeds_of(&scratch, config, target), config, target);
	arena_free(&scratch);
	return provenance;
}
