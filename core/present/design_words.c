#include "core/present/design_words.h"

#include "core/analysis/pool.h"
#include "core/present/headline.h"
#include "core/present/method.h"

enum { MOST_NAMED = 6 };

static const char *part_name(Arena *arena, const Factor *factor, const char *level)
{
	return factor_is_switch(factor) ? factor->name : arena_printf(arena, "%s=%s", factor->name, level);
}

/* "6.3% (4.1 to 8.6)", counted in the direction of the change. */
static const char *words_size(Arena *arena, const Effect *effect)
{
	MetricId metric = effect->claim.outcome.metric;
	double sign = effect->claim.change_pct < 0 ? -1 : 1, size = fabs(effect->claim.change_pct);
	double one = sign * merit_change_pct(metric, log(effect->ratio.range.low)),
	       other = sign * merit_change_pct(metric, log(effect->ratio.range.high));
	int decimals = size < 0.1 ? 2 : 1;
	if (!known(one))
		return arena_printf(arena, "%.*f%%", decimals, size);
	return arena_printf(arena, "%.*f%% (%.*f to %.*f)", decimals, size, decimals, fmin(one, other), decimals,
	                    fmax(one, other));
}

static const char *words_interaction(Arena *arena, const Effect *effect)
{
	const Claim *claim = &effect->claim;
	const char *both = arena_printf(arena, "%s and %s", part_name(arena, effect->factor, effect->level),
	                                part_name(arena, effect->other, effect->other->levels.at[1]));
	if (!claim_tested(claim))
		return arena_printf(arena, "%s together have no test", both);
	if (!verdict_has_side(claim->verdict))
		return arena_printf(arena, "%s %s", both,
		                    verdict_leans(claim->verdict) ? "may interact, but that is not significant"
		                                                  : "show no interaction");
	const char *how = claim->a12 > 0.5 ? "help each other" : "overlap or hinder each other";
	if (metrics[claim->outcome.metric].direction == NO_BETTER_SIDE)
		how = "interact";
	if (!known(claim->change_pct) || claim->change_pct == 0)
		return arena_printf(arena, "%s %s", both, how);
	return arena_printf(arena, "%s %s: together they give %s %s than their percentages multiplied", both, how,
	                    words_size(arena, effect), claim->change_pct < 0 ? "less" : "more");
}

static const char *words_no_difference(Arena *arena, NameList names, Extent trials)
{
	return arena_printf(arena, "%s make%s no difference that %s trials show",
	                    names_in_words(arena, names, MOST_FACTORS), names.count == 1 ? "s" : "",
	                    words_extent(arena, trials, number_round));
}

const char *words_effect(Arena *arena, const Effect *effect)
{
	if (effect->other)
		return words_interaction(arena, effect);
	const Claim *claim = &effect->claim;
	const char *name = part_name(arena, effect->factor, effect->level), *reference = effect->factor->levels.at[0];
	const char *against = factor_is_switch(effect->factor) || level_is_off(reference)
	                          ? ""
	                          : arena_printf(arena, " against %s", reference);
	if (!claim_tested(claim))
		return arena_printf(arena, "%s has no test", name);
	if (claim->verdict == VERDICT_NEGLIGIBLE)
		return arena_printf(arena, "%s makes a negligible difference%s", name, against);
	if (claim->verdict == VERDICT_NO_EVIDENCE)
		return words_no_difference(arena, (NameList){&name, 1}, effect->trials);
	bool is_proven = verdict_has_side(claim->verdict);
	if (!known(claim->change_pct) || claim->change_pct == 0)
		return arena_printf(arena, "%s %s %s%s", name, is_proven ? "is" : "may be",
		                    claim->a12 > 0.5 ? "ahead" : "behind", against);
	const char *verb = "add";
	if (claim->change_pct < 0)
		verb = metrics[claim->outcome.metric].direction == LOWER_IS_BETTER ? "save" : "lose";
	bool is_local = effect->ratio.range.low <= 1 && effect->ratio.range.high >= 1;
	if (is_proven)
		return arena_printf(arena, "%s %ss %s%s%s", name, verb, words_size(arena, effect), against,
		                    is_local ? " here, unproven elsewhere" : "");
	return arena_printf(arena, "%s may %s %s%s, which is not significant", name, verb, words_size(arena, effect),
	                    against);
}

/* Whether none of the factor's levels shows anything. */
static bool is_idle(EffectList effects, const Effect *one)
{
	VEC_EACH (effect, effects)
		if (effect->factor == one->factor && !effect->other && effect->claim.verdict != VERDICT_NO_EVIDENCE)
			return false;
	return true;
}

/* Of a factor with many levels, the sentence has the one with the highest ratio, and the lowest if that is behind. */
static const char *words_if_telling(Arena *arena, EffectList effects, const Effect *one)
{
	enum { MOST_LEVELS_LISTED = 3 };
	const Effect *highest = NULL, *lowest = NULL;
	bool has_sizes = true;
	VEC_EACH (effect, effects)
		if (effect->factor == one->factor && !effect->other) {
			has_sizes &= known(effect->ratio.value);
			highest = !highest || effect->ratio.value > highest->ratio.value ? effect : highest;
			lowest = !lowest || effect->ratio.value < lowest->ratio.value ? effect : lowest;
		}
	if (one->factor->levels.count <= MOST_LEVELS_LISTED || !has_sizes)
		return words_effect(arena, one);
	if (one == highest)
		return arena_printf(arena, "at best %s", words_effect(arena, one));
	return one == lowest && one->claim.a12 < 0.5 && verdict_has_side(one->claim.verdict)
	           ? arena_printf(arena, "at worst %s", words_effect(arena, one))
	           : NULL;
}

NameList words_effects(Arena *arena, const Analysis *analysis, EffectList effects, MetricId metric)
{
	NameList mains = {0}, idle = {0}, crossed = {0}, sentences = {0};
	size_t quiet = 0, targets = 0;
	Extent trials = no_extent();
	VEC_EACH (effect, effects) {
		if (effect->claim.outcome.metric != metric)
			continue;
		targets = MAX(targets, effect->targets);
		extent_add(&trials, effect->trials.low);
		extent_add(&trials, effect->trials.high);
		const char *clause = NULL;
		if (effect->other && effect->claim.verdict != VERDICT_NO_EVIDENCE &&
		    effect->claim.verdict != VERDICT_NEGLIGIBLE)
			VEC_PUSH(arena, crossed, words_effect(arena, effect));
		else if (effect->other)
			quiet++;
		else if (!is_idle(effects, effect))
			clause = words_if_telling(arena, effects, effect);
		else if (effect->level == effect->factor->levels.at[1])
			VEC_PUSH(arena, idle, effect->factor->name);
		if (clause)
			VEC_PUSH(arena, mains, clause);
	}
	if (idle.count)
		VEC_PUSH(arena, mains, words_no_difference(arena, idle, trials));
	VEC_PUSH(arena, sentences,
	         arena_printf(arena, "In %s over %zu target%s, %s.", words_metrics(arena, analysis, one_metric(metric)),
	                      targets, plural(targets), names_join(arena, mains, "; ")));
	if (crossed.count)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%s.%s", names_join(arena, crossed, "; "),
		                      quiet ? " The other pairs show no interaction, so their percentages multiply." : ""));
	else if (quiet)
		VEC_PUSH(arena, sentences, "No interaction shows, so the percentages multiply.");
	return sentences;
}

const char *words_best(Arena *arena, const Analysis *analysis, Finalists finalists)
{
	NameList of[BEST_UNTESTED + 1] = {0};
	VEC_EACH (finalist, finalists)
		VEC_PUSH(arena, of[finalist->status], finalist->config);
	NameList tied = of[BEST_TIED], beaten = of[BEST_BEATEN], untested = of[BEST_UNTESTED];
	Buffer text = {0};
	buffer_printf(&text, "%s %s in %s %s", finalists.at->config, tied.count || untested.count ? "leads" : "is the best",
	              words_metrics(arena, analysis, one_metric(analysis->metrics.at[0])),
	              analysis->scopes.count > 1 ? arena_printf(arena, "over these %zu targets", analysis->scopes.count)
	                                         : arena_printf(arena, "on %s", analysis->scopes.at->target));
	if (tied.count)
		buffer_printf(&text, ", but these trials cannot tell it from %s", names_in_words(arena, tied, MOST_NAMED));
	if (beaten.count)
		buffer_printf(&text, "; %s %s beaten", names_in_words(arena, beaten, MOST_NAMED),
		              beaten.count == 1 ? "is" : "are");
	if (untested.count)
		buffer_printf(&text, "; %s %s no test against it", names_in_words(arena, untested, MOST_NAMED),
		              untested.count == 1 ? "has" : "have");
	buffer_add(&text, ".");
	return buffer_finish(&text, arena);
}

NameList design_findings(Arena *arena, Analysis *analysis, bool *compares_configs)
{
	NameList findings = {0};
	EffectList effects = {0};
	Finalists finalists;
	if (effects_analyse(arena, analysis, analysis->metrics, &effects, NULL))
		findings = words_effects(arena, analysis, effects, analysis->metrics.at[0]);
	bool is_tuning = analysis->settings->stop == STOP_BEST;
	VEC_EACH (effect, effects)
		is_tuning |= effect->factor->levels.count > 2;
	if (is_tuning && best_analyse(arena, analysis, &finalists, NULL))
		VEC_PUSH(arena, findings, words_best(arena, analysis, finalists));
	bool has_outsider = false;
	VEC_EACH (config, analysis->configs)
		has_outsider |= !campaign_variant(analysis->campaign, *config);
	*compares_configs = !findings.count || (has_outsider && analysis->settings->stop != STOP_BEST);
	return findings;
}

NameList design_headlines(Arena *arena, Analysis *analysis)
{
	bool compares_configs;
	NameList findings = design_findings(arena, analysis, &compares_configs),
	         others = compares_configs ? headlines(arena, analysis) : (NameList){0};
	VEC_EACH (sentence, others)
		VEC_PUSH(arena, findings, *sentence);
	return findings;
}
