#include "core/present/headline.h"

#include "core/present/caveat_words.h"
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
	size_t count = overall->tested.count, wins = overall->wins.count, losses = overall->losses.count;
	const char *up = sided ? "better" : "higher", *down = sided ? "worse" : "lower";
	if (!wins && !losses)
		return count > 1 ? "significant on no single target" : "not significant there";
	if (count > 1 && MAX(wins, losses) == count)
		return arena_printf(arena, "%s on all %zu", wins ? up : down, count);
	NameList parts = {0};
	if (wins)
		VEC_PUSH(arena, parts, words_tally(arena, up, overall->wins, names_exceptions && claim->a12 <= 0.5));
	if (losses)
		VEC_PUSH(arena, parts, words_tally(arena, down, overall->losses, names_exceptions && claim->a12 >= 0.5));
	return names_join(arena, parts, " and ");
}

static NameList reservations_of(Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	NameList parts = {0}, sentences = {0};
	if (known(overall->change_without_pct))
		VEC_PUSH(arena, parts,
		         arena_printf(arena, "the change is %s", number_change(arena, overall->change_without_pct)));
	if (verdict_significant(claim->verdict) && !overall->significant_without)
		VEC_PUSH(arena, parts, "it is not significant");
	if (overall->carrier)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "One target carries this: without %s, %s.", overall->carrier,
		                      names_join(arena, parts, " and ")));
	if (claim->caveats & BIT(CAVEAT_TARGETS_LEFT_OUT))
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "No test on %zu of the %zu targets.",
		                      analysis->scopes.count - overall->tested.count, analysis->scopes.count));
	bool turns = claim->put_back_verdict != claim->verdict && verdict_significant(claim->put_back_verdict);
	if (claim->denied_by_deaths)
		VEC_PUSH(arena, sentences, "Counting the short trials for as long as they ran, it is not significant.");
	else if (turns)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "With the left-out trials put back, the verdict is %s.",
		                      words_verdict(claim->put_back_verdict)));
	else if (claim->caveats & BIT(CAVEAT_RESTS_ON_LEFT_OUT) && claim->outcome.p_adjusted < analysis->settings->alpha)
		VEC_PUSH(arena, sentences, "With the left-out trials put back, it is not significant.");
	return sentences;
}

/* The others have a sentence of their own, or stand in the tally. */
static unsigned caveats_to_name(const Overall *overall)
{
	const unsigned unnamed = BIT(CAVEAT_ONE_TARGET) | BIT(CAVEAT_MIXED) | BIT(CAVEAT_TARGETS_LEFT_OUT) |
	                         BIT(CAVEAT_RESTS_ON_LEFT_OUT) | BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_TINY_CHANGE) |
	                         BIT(CAVEAT_BASELINE_GUESSED);
	return (overall->claim.caveats & ~unnamed) | (overall->common_caveats & ~BIT(CAVEAT_RESTS_ON_LEFT_OUT));
}

static void add_reservations(Buffer *text, Arena *arena, const Analysis *analysis, const Overall *overall)
{
	NameList sentences = reservations_of(arena, analysis, overall),
	         names = caveat_names(arena, caveats_to_name(overall));
	VEC_EACH (sentence, sentences)
		buffer_printf(text, " %s", *sentence);
	if (names.count)
		buffer_printf(text, " Mind: %s.", names_join(arena, names, ", "));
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

static const char *words_reach_briefly(const Overall *overall)
{
	return overall->claim.verdict < VERDICT_NEGLIGIBLE && !holds_elsewhere(overall) ? " here, unproven elsewhere" : "";
}

const char *headline_in_brief(Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	bool reserved = caveats_to_name(overall) || reservations_of(arena, analysis, overall).count;
	return arena_printf(arena, "%s %s %s%s%s%s%s", claim->config, words_relation(claim), claim->baseline,
	                    words_reach_briefly(overall), reserved ? "*" : "", known(claim->change_pct) ? ": " : "",
	                    words_change(arena, overall));
}

Gist headline_gist(Arena *arena, const Analysis *analysis, const Overall *overall)
{
	const Claim *claim = &overall->claim;
	Gist gist = {.caveats = caveats_to_name(overall) | (claim->caveats & BIT(CAVEAT_MIXED)),
	             .reservations = reservations_of(arena, analysis, overall)};
	const char *verdict = arena_printf(arena, "%s %s %s%s", claim->config, words_relation(claim), claim->baseline,
	                                   words_reach_briefly(overall)),
	           *metric = words_metrics(arena, analysis, one_metric(claim->outcome.metric)),
	           *tally = headline_tally(arena, overall, true), *change = number_change(arena, claim->change_pct);
	if (!known(claim->change_pct)) {
		VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s: %s, %s", verdict, metric, tally));
		VEC_PUSH(arena, gist.forms, verdict);
		return gist;
	}
	const char *range = words_change(arena, overall);
	VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s: %s %s, %s", verdict, metric, range, tally));
	VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s: %s, %s", verdict, range, tally));
	VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s: %s", verdict, range));
	VEC_PUSH(arena, gist.forms, arena_printf(arena, "%s: %s", verdict, change));
	VEC_PUSH(
	    arena, gist.forms,
	    arena_printf(arena, "%s: %s%s, %s",
	                 analysis->baseline ? claim->config : arena_printf(arena, "%s:%s", claim->config, claim->baseline),
	                 words_verdict(claim->verdict), words_reach_briefly(overall), change));
	return gist;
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
