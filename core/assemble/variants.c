#include "core/assemble/variants.h"

#include "core/base/number.h"

#include <stdlib.h>

static const Variant *variant_of(const Trial *trial)
{
	if (trial->variant || !trial->run_record || !trial->plan->factors.count)
		return trial->variant;
	const PlanSection *config = section_named(trial->plan->configs, trial->run_record->config);
	return config && config->variant.levels.count ? &config->variant : NULL;
}

/* Natural order would put 0.5 before 0.25. */
static int by_level(const void *a, const void *b)
{
	const char *first = *(const char *const *)a, *second = *(const char *const *)b;
	double ours = level_number(first), theirs = level_number(second);
	if (known(ours) != known(theirs))
		return known(ours) ? -1 : 1;
	return known(ours) && ours != theirs ? ORDER(ours, theirs) : text_order(first, second);
}

/* A plan's order of levels comes before their own. */
static void order_levels(Campaign *campaign, Factor *factor)
{
	NameList ordered = {0};
	VEC_SORT(factor->levels, by_level);
	VEC_EACH (run, campaign->runs)
		VEC_EACH (planned, run->manifest->plan.factors)
			VEC_EACH (level, planned->levels)
				if (text_equal(planned->name, factor->name) && names_find(factor->levels, *level) >= 0 &&
				    names_find(ordered, *level) < 0)
					VEC_PUSH(&campaign->arena, ordered, *level);
	VEC_EACH (level, factor->levels)
		if (names_find(ordered, *level) < 0)
			VEC_PUSH(&campaign->arena, ordered, *level);
	factor->levels = ordered;
	factor_settle(factor);
}

void variants_settle(Campaign *campaign)
{
	Arena *arena = &campaign->arena;
	const Variant **variants = ARENA_NEW(arena, const Variant *, campaign->configs.count);
	NameList mixed = {0};
	VEC_EACH (trial, campaign->trials) {
		if (!(trial->variant = variant_of(trial)))
			continue;
		const char *config = trial->label[ROLE_CONFIG];
		const Variant **first = &variants[names_search(campaign->configs, config)];
		if (!*first)
			*first = trial->variant;
		else if (!variants_agree(*first, trial->variant, NULL))
			VEC_PUSH(arena, mixed, config);
	}
	names_sort(&mixed);
	VEC_EACH (config, mixed)
		variants[names_search(campaign->configs, *config)] = NULL;
	if (mixed.count)
		notice_add(arena, &campaign->notices, SEVERITY_WARNING,
		           "trials with unlike levels are pooled in %s, which the tables of factors leave out",
		           names_in_words(arena, mixed, 4));
	EACH (variant, variants, campaign->configs.count)
		if (*variant)
			VEC_EACH (level, (*variant)->levels)
				factors_add(arena, &campaign->factors, level->name, level->value);
	VEC_EACH (factor, campaign->factors)
		order_levels(campaign, factor);
	campaign->variants = campaign->factors.count ? variants : NULL;
}
