#include "core/claims/effects.h"

#include "core/analysis/caveats.h"
#include "core/analysis/pool.h"

enum { MOST_VARIANTS = 1000 };

/* The places of the configs that make up a stratum: at the reference and at the level, or at 00, 10, 01 and 11. */
typedef struct Corners {
	size_t of[4];
} Corners;

typedef VEC(Corners) CornerList;

typedef struct Ablation {
	Arena *arena;
	const Analysis *analysis;
	const Variant **variants; /* for each of its configs */
	MetricId metric;
	const Entrant *entrants;
	double share; /* of α */
	EffectList effects;
} Ablation;

FactorList analysis_factors(Arena *arena, const Analysis *analysis)
{
	FactorList present = {0}, varied = {0};
	VEC_EACH (config, analysis->configs) {
		const Variant *variant = campaign_variant(analysis->campaign, *config);
		if (variant)
			VEC_EACH (level, variant->levels)
				factors_add(arena, &present, level->name, level->value);
	}
	VEC_EACH (factor, analysis->campaign->factors)
		VEC_EACH (own, present) {
			if (!text_equal(own->name, factor->name) || own->levels.count < 2)
				continue;
			VEC_EACH (level, factor->levels)
				if (names_find(own->levels, *level) >= 0)
					factors_add(arena, &varied, factor->name, *level);
		}
	return varied;
}

bool analysis_has_factors(const Analysis *analysis)
{
	Arena arena = {0};
	bool has_any = analysis->campaign->factors.count && analysis_factors(&arena, analysis).count;
	arena_free(&arena);
	return has_any;
}

bool factors_check(const Analysis *analysis, Error *error)
{
	if (!analysis->campaign->factors.count)
		return error_set(error, "these data have no factors; name them with --column factor=NAME, with {factor.NAME} "
		                        "in --layout, or with vary.NAME in a plan");
	if (!analysis_has_factors(analysis))
		return error_set(error, "no factor varies among these configs");
	if (analysis->configs.count > MOST_VARIANTS)
		return error_set(error, "factors are analysed for at most %d configs; --configs chooses", MOST_VARIANTS);
	VEC_EACH (config, analysis->configs) {
		const Variant *variant = campaign_variant(analysis->campaign, *config);
		for (const char **earlier = analysis->configs.at; variant && earlier < config; earlier++) {
			const Variant *other = campaign_variant(analysis->campaign, *earlier);
			if (other && variants_agree(variant, other, NULL))
				return error_set(error,
				                 "%s and %s have the same level of every factor; name the factor that tells them "
				                 "apart, or choose with --configs",
				                 *earlier, *config);
		}
	}
	return analysis_check_metrics(analysis, error);
}

static bool has_level(const Variant *variant, const Factor *factor, const char *level)
{
	return variant && text_equal(fact_named(variant->levels, factor->name), level);
}

/* The config that differs from that one in having this level; the number of configs if there is none. */
static size_t neighbour(const Ablation *ablation, size_t config, const Factor *factor, const char *level)
{
	size_t count = ablation->analysis->configs.count;
	for (size_t i = 0; i < count && config < count; i++)
		if (has_level(ablation->variants[i], factor, level) &&
		    variants_agree(ablation->variants[i], ablation->variants[config], factor->name))
			return i;
	return count;
}

static CornerList corners_of(const Ablation *ablation, const Effect *effect)
{
	const Factor *factor = effect->factor, *other = effect->other;
	size_t count = ablation->analysis->configs.count;
	CornerList all = {0};
	for (size_t i = 0; i < count; i++) {
		if (!has_level(ablation->variants[i], factor, factor->levels.at[0]) ||
		    (other && !has_level(ablation->variants[i], other, other->levels.at[0])))
			continue;
		Corners corners = {{i, neighbour(ablation, i, factor, effect->level)}};
		if (other) {
			corners.of[2] = neighbour(ablation, i, other, other->levels.at[1]);
			corners.of[3] = neighbour(ablation, corners.of[1], other, other->levels.at[1]);
		}
		if (MAX(corners.of[1], MAX(corners.of[2], corners.of[3])) < count)
			VEC_PUSH(ablation->arena, all, corners);
	}
	return all;
}

/* Rounding to whole counts moves a sum of two logarithms by about this much. */
static double rounding_slack(Arena *arena, const Entrant *entrants, size_t count)
{
	NumberList values = {0};
	bool is_percent = false;
	EACH (entrant, entrants, count) {
		is_percent |= entrant->cell && metrics[entrant->reading.metric].of_coverage && entrant->cell->unit &&
		              entrant->cell->unit[0] == '%';
		EACH (value, entrant->sample.values.at, entrant->sample.values.count)
			VEC_PUSH(arena, values, *value);
	}
	return (is_percent ? 0.015 : 1.5) / median_of(values.at, values.count);
}

/* Without an interaction, ln y11 + ln y00 and ln y10 + ln y01 have one centre. */
static void add_crossed(Arena *arena, Pool *pool, const Entrant *const cells[4], double slack)
{
	size_t count = SIZE_MAX;
	EACH (cell, cells, 4)
		count = MIN(count, (*cell)->sample.values.count);
	double *alike = ARENA_NEW(arena, double, count), *unlike = ARENA_NEW(arena, double, count);
	double sign = metrics[cells[0]->reading.metric].direction == LOWER_IS_BETTER ? -1 : 1;
	for (size_t corner = 0; corner < 4; corner++) {
		const Observation *launched = in_order_of_launch(arena, &cells[corner]->sample);
		for (size_t i = 0; i < count; i++)
			(corner % 3 ? unlike : alike)[i] += sign * log(launched[i].value);
	}
	strata_add_rounded(&pool->strata, sort_values(alike, count), sort_values(unlike, count), slack);
	if (!pool->counts_deaths)
		return;
	const Sample *const couples[] = {&cells[0]->sample, &cells[3]->sample, &cells[1]->sample, &cells[2]->sample};
	Lead lead = lead_of_couples(couples, cells[0]->reading, slack);
	pool->lead = (Lead){pool->lead.value + lead.value, pool->lead.variance + lead.variance};
	EACH (cell, cells, 4)
		pool->has_deaths |= cell_has_deaths((*cell)->cell, (*cell)->reading.metric);
}

static bool has_zero(const Entrant *entrants, CornerList all)
{
	VEC_EACH (corners, all)
		EACH (config, &corners->of[0], 4)
			if (entrants[*config].sample.about.min <= 0)
				return true;
	return false;
}

/* Returns the number of its strata that count, and adds up their contrasts. */
static size_t add_target(const Ablation *ablation, Effect *effect, Pool *pool, const Entrant *entrants, CornerList all,
                         double *contrast)
{
	const Settings *settings = ablation->analysis->settings;
	size_t strata = 0, sides = effect->other ? 4 : 2;
	double slack = effect->other ? rounding_slack(ablation->arena, entrants, ablation->analysis->configs.count) : 0;
	VEC_EACH (corners, all) {
		const Entrant *cells[4];
		bool is_whole = true;
		for (size_t i = 0; i < 4; i++) {
			cells[i] = &entrants[corners->of[i]];
			is_whole &= !i || i >= sides || entrants_compare(settings, cells[i], cells[0]);
		}
		if (!is_whole)
			continue;
		double merits[4];
		for (size_t i = 0; i < sides; i++) {
			merits[i] = entrant_merit(settings, cells[i]);
			extent_add(&effect->trials, (double)cells[i]->sample.values.count);
			effect->claim.caveats |= i ? entrants_caveats(cells[i], cells[0]) : 0;
		}
		if (effect->other)
			add_crossed(ablation->arena, pool, cells, slack);
		else
			pool_add(pool, cells[1], cells[0]);
		*contrast += effect->other ? merits[3] + merits[0] - merits[1] - merits[2] : merits[1] - merits[0];
		strata++;
	}
	return strata;
}

static void add_effect(Ablation *ablation, const char *term, Effect effect)
{
	const Analysis *analysis = ablation->analysis;
	size_t configs = analysis->configs.count;
	CornerList all = corners_of(ablation, &effect);
	if (effect.other && !all.count)
		return;
	effect.claim = claim_new(term, effect.other ? NULL : effect.factor->levels.at[0], NULL, ablation->metric, 0);
	effect.trials = no_extent();
	Pool pool = pool_for(ablation->entrants, configs * analysis->scopes.count);
	NumberList logs = {0};
	VEC_EACH (scope, analysis->scopes) {
		const Entrant *entrants = ablation->entrants + (size_t)(scope - analysis->scopes.at) * configs;
		if (effect.other && has_zero(entrants, all)) {
			VEC_PUSH(ablation->arena, effect.with_zero, scope->target);
			continue;
		}
		double contrast = 0;
		size_t strata = add_target(ablation, &effect, &pool, entrants, all, &contrast);
		if (strata)
			VEC_PUSH(ablation->arena, logs, contrast / (double)strata);
	}
	effect.targets = logs.count;
	effect.ratio = geometric_mean(logs.at, logs.count, analysis->settings->alpha);
	pool_state(&pool, &effect.claim, analysis->settings->alpha, ablation->share);
	effect.claim.change_pct = merit_change_pct(ablation->metric, log(effect.ratio.value));
	effect.claim.caveats |= general_caveats(analysis) & ~BIT(CAVEAT_BASELINE_GUESSED);
	if (logs.count < analysis->scopes.count)
		effect.claim.caveats |= BIT(CAVEAT_TARGETS_LEFT_OUT);
	VEC_PUSH(ablation->arena, ablation->effects, effect);
}

/* The last look is when no cell will get more trials, and the budget was reached. */
static double share_of_look(const Analysis *analysis, const Entrant *entrants)
{
	const Settings *settings = analysis->settings;
	bool are_done = true, is_reached = false;
	EACH (entrant, entrants, analysis->scopes.count * analysis->configs.count) {
		are_done &= entrant_is_done(settings, entrant);
		is_reached |= entrant->cell && has_all_trials(settings, entrant->cell);
	}
	return look_share(schedule_of(settings), are_done && is_reached);
}

static void add_terms(Ablation *ablation, FactorList factors)
{
	Arena *arena = ablation->arena;
	VEC_EACH (factor, factors)
		EACH (level, factor->levels.at + 1, factor->levels.count - 1)
			add_effect(ablation,
			           factor->levels.count > 2 ? arena_printf(arena, "%s=%s", factor->name, *level) : factor->name,
			           (Effect){.factor = factor, .level = *level});
	VEC_EACH (factor, factors)
		for (const Factor *other = factor + 1; other <= &VEC_LAST(factors); other++)
			if (factor->levels.count == 2 && other->levels.count == 2)
				add_effect(ablation, arena_printf(arena, "%s:%s", factor->name, other->name),
				           (Effect){.factor = factor, .other = other, .level = factor->levels.at[1]});
}

bool effects_analyse(Arena *arena, const Analysis *analysis, MetricList chosen, EffectList *effects, Error *error)
{
	if (!factors_check(analysis, error))
		return false;
	Ablation ablation = {arena, analysis, ARENA_NEW(arena, const Variant *, analysis->configs.count)};
	for (size_t i = 0; i < analysis->configs.count; i++)
		ablation.variants[i] = campaign_variant(analysis->campaign, analysis->configs.at[i]);
	EACH (metric, chosen.at, chosen.count) {
		ablation.metric = *metric;
		ablation.entrants = entrants_of(arena, analysis, *metric);
		ablation.share = share_of_look(analysis, ablation.entrants);
		add_terms(&ablation, analysis_factors(arena, analysis));
	}
	CLAIMS_DECIDE(analysis->settings, ablation.effects);
	VEC_EACH (effect, ablation.effects)
		if (verdict_significant(effect->claim.verdict) && fabs(effect->claim.change_pct) < 0.5)
			effect->claim.caveats |= BIT(CAVEAT_TINY_CHANGE);
	*effects = ablation.effects;
	return true;
}
