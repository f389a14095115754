#include "core/present/headline.h"

#include "core/present/method.h"
#include "core/present/sentences.h"

/* "+0.3% (-0.3 to +0.9)" */
static const char *words_change(Arena *arena, const Overall *overall)
{
	Interval range = overall->ratio.range;
	if (metrics[overall->claim.outcome.metric].direction == LOWER_IS_BETTER)
		range = (Interval){1 / range.high, 1 / range.low};
	const char *change = number_change(arena, overall->claim.change_pct);
	return known(range.low)
	           ? arena_printf(arena, "%s (%+.1f to %+.1f)", change, 100 * (range.low - 1), 100 * (range.high - 1))
	           : change;
}

/* Whether the interval over programs like these lies on the verdict's side. */
static bool holds_elsewhere(const Overall *overall)
{
	return overall->claim.a12 > 0.5 ? overall->ratio.range.low > 1 : overall->ratio.range.high < 1;
}

/* It stands in the verdict's own sentence, so that the one is not quoted without the other. */
static const char *words_reach(const Overall *overall)
{
	bool ahead = overall->claim.a12 > 0.5, sided = metrics[overall->claim.outcome.metric].direction != NO_BETTER_SIDE;
	if (overall->claim.verdict >= VERDICT_NEGLIGIBLE)
		return "";
	if (holds_elsewhere(overall))
		return ", and on average on programs like them";
	return !sided  ? ", but a change on other programs is unproven"
	       : ahead ? ", but a gain on other programs is unproven"
	               : ", but a loss on other programs is unproven";
}

static const char *words_tally(Arena *arena, const char *word, NameList targets, bool named)
{
	return named && targets.count
	           ? arena_printf(arena, "%s on %zu (%s)", word, targets.count, names_in_words(arena, targets, 3))
	           : arena_printf(arena, "%s on %zu", word, targets.count);
}

const char *headline_tally(Arena *arena, const Overall *overall, bool names_exceptions)
{
	const Claim *claim = &overall->claim;
	bool sided = metrics[claim->outcome.metric].direction != NO_BETTER_SIDE;
	return arena_printf(
	    arena, "%s and %s",
	    words_tally(arena, sided ? "better" : "higher", overall->wins, names_exceptions && claim->a12 <= 0.5),
	    words_tally(arena, sided ? "worse" : "lower", overall->losses, names_exceptions && claim->a12 >= 0.5));
}

static void add_reservations(Buffer *text, Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	NameList parts = {0};
	if (known(overall->change_without_pct))
		VEC_PUSH(arena, parts,
		         arena_printf(arena, "the change is %s", number_change(arena, overall->change_without_pct)));
	if (verdict_significant(claim->verdict) && !overall->significant_without)
		VEC_PUSH(arena, parts, "it is not significant");
	if (overall->carrier)
		buffer_printf(text, " One target carries this: without %s, %s.", overall->carrier,
		              names_join(arena, parts, " and "));
	if (claim->caveats & BIT(CAVEAT_TARGETS_LEFT_OUT))
		buffer_printf(text, " No test on %zu of the %zu targets.", analysis->scopes.count - overall->tested.count,
		              analysis->scopes.count);
	bool turns = claim->put_back_verdict != claim->verdict && verdict_significant(claim->put_back_verdict);
	if (claim->denied_by_deaths)
		buffer_add(text, " Counting the short trials for as long as they ran, it is not significant.");
	else if (turns)
		buffer_printf(text, " With the left-out trials put back, the verdict is %s.",
		              words_verdict(claim->put_back_verdict));
	else if (claim->caveats & BIT(CAVEAT_RESTS_ON_LEFT_OUT) && claim->outcome.p_adjusted < analysis->settings->alpha)
		buffer_add(text, " With the left-out trials put back, it is not significant.");
	parts.count = 0;
	/* The others have a sentence of their own, or stand in the tally. */
	const unsigned unnamed = BIT(CAVEAT_ONE_TARGET) | BIT(CAVEAT_MIXED) | BIT(CAVEAT_TARGETS_LEFT_OUT) |
	                         BIT(CAVEAT_RESTS_ON_LEFT_OUT) | BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_TINY_CHANGE) |
	                         BIT(CAVEAT_BASELINE_GUESSED);
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		if (((claim->caveats & ~unnamed) | (overall->common_caveats & ~BIT(CAVEAT_RESTS_ON_LEFT_OUT))) & BIT(caveat))
			VEC_PUSH(arena, parts, caveat_specs[caveat].name);
	if (parts.count)
		buffer_printf(text, " Mind: %s.", names_join(arena, parts, ", "));
}

const char *headline(Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	size_t count = overall->tested.count;
	if (!count)
		return arena_printf(arena, "%s has no test against %s on any target.", claim->config, claim->baseline);
	Buffer text = {0};
	buffer_printf(&text, "%s %s %s %s%s: ", claim->config, words_relation(claim), claim->baseline,
	              count > 1 ? arena_printf(arena, "over these %zu targets", count)
	                        : arena_printf(arena, "on %s", overall->tested.at[0]->scope->target),
	              words_reach(overall));
	buffer_add(&text, words_metrics(arena, analysis, one_metric(claim->outcome.metric)));
	if (known(claim->change_pct))
		buffer_printf(&text, " %s", words_change(arena, overall));
	buffer_printf(&text, ", %s.", headline_tally(arena, overall, true));
	add_reservations(&text, arena, analysis, overall);
	return buffer_finish(&text, arena);
}

const char *headline_in_brief(Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	Buffer reservations = {0};
	add_reservations(&reservations, arena, analysis, overall);
	bool reserved = *buffer_finish(&reservations, arena);
	return arena_printf(arena, "%s %s %s%s%s%s%s", claim->config, words_relation(claim), claim->baseline,
	                    claim->verdict < VERDICT_NEGLIGIBLE && !holds_elsewhere(overall) ? " here, unproven elsewhere"
	                                                                                     : "",
	                    reserved ? "*" : "", known(claim->change_pct) ? ": " : "", words_change(arena, overall));
}

NameList headlines(Arena *arena, Analysis *analysis)
{
	NameList lines = {0};
	OverallList all = analysis->scopes.count > 1 ? analysis_overall(analysis) : (OverallList){0};
	VEC_EACH (overall, all)
		if (overall->claim.outcome.metric == analysis->metrics.at[0] && overall->tested.count)
			VEC_PUSH(arena, lines, headline(arena, analysis, overall));
	return lines;
}
