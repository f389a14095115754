#include "core/run/run_provenance.h"

#include "core/base/number.h"
#include "core/run/recipe.h"

static const char *hash_of(const char *path, const PlanSection *config, const PlanSection *target)
{
	const char *hash = path ? fact_named(config->hashes, path) : NULL;
	return hash || !path ? hash : fact_named(target->hashes, path);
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
	Recipe recipe = recipe_of(&scratch, &manifest->plan, config, target);
	Programs programs = recipe_programs(&scratch, &recipe);
	/* What is not on the machine is the image's. */
	const char *image = recipe.image ? hash_of(arena_printf(&scratch, IMAGE_PREFIX "%s", recipe.image), config, target)
	                                 : NULL,
	           *fuzzer = hash_of(programs.fuzzer, config, target), *build = hash_of(programs.build, config, target);
	provenance.of[DETAIL_FUZZER] = fuzzer ? fuzzer : image;
	provenance.of[DETAIL_BUILD] = build || !programs.build ? build : image;
	provenance.of[DETAIL_SEEDS] = hash_of(recipe.seeds, config, target);
	arena_free(&scratch);
	return provenance;
}
