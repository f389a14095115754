#include "core/present/sentences.h"

#include "core/analysis/flags.h"
#include "core/analysis/scales.h"
#include "core/present/method.h"
#include "core/present/table.h"

static const char *words_value(Arena *arena, MetricId metric, double value)
{
	return metrics[metric].is_time ? number_duration(arena, value) : number_round(arena, value);
}

const char *words_p(Arena *arena, double p, double alpha)
{
	const char *number = number_p(arena, p, alpha);
	return number[0] == '<' ? arena_printf(arena, "p < %s", number + 1) : arena_printf(arena, "p = %s", number);
}

const char *words_verdict(Verdict verdict)
{
	const char *label = verdict_label(verdict);
	return !*label || is_letter(*label) ? label : strchr(label, ' ') + 1;
}

static const char *untested_sentence(Arena *arena, const Analysis *analysis, const Comparison *row)
{
	const char *target = row->scope->target, *baseline = row->baseline.config, *config = row->config.config;
	Description about = row->baseline.sample.about;
	MetricId metric = row->reading.metric;
	if (row->claim.verdict == VERDICT_NOT_COMPARABLE)
		return arena_printf(arena, "%s and %s are not comparable on %s: %s.", config, baseline, target,
		                    scale_gap_words(arena, scale_gap(analysis->settings, row->config.cell, row->baseline.cell),
		                                    row->config.cell, row->baseline.cell));
	if (analysis->settings->trial_budget && row->config.cell && row->baseline.cell && !row->sequence.latest)
		return arena_printf(arena, "%s on %s waits for the first look, at %d trials a side.", config, target,
		                    analysis->settings->batch);
	if (row->claim.verdict == VERDICT_TOO_FEW)
		return arena_printf(arena, "Too few trials on %s for a test: %zu of %s and %zu of %s, and it takes 2 of each.",
		                    target, row->config.sample.values.count, config, about.count, baseline);
	if (!about.count)
		return arena_printf(arena, "No trial of %s on %s has a value.", baseline, target);
	return arena_printf(
	    arena, "%s on %s: %s %s over %zu trial%s, from %s to %s.", baseline, target, words_center(analysis->settings),
	    words_value(arena, metric, description_center(about, analysis->settings->center)), about.count,
	    plural(about.count), words_value(arena, metric, about.min), words_value(arena, metric, about.max));
}

static void add_caveats(Buffer *text, const Comparison *row)
{
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		if (!(row->claim.caveats & BIT(caveat)) || caveat == CAVEAT_BASELINE_GUESSED || caveat == CAVEAT_INTERIM ||
		    caveat == CAVEAT_LAYOUT_GUESSED)
			continue;
		buffer_printf(text, " %s: ", caveat_specs[caveat].name);
		if (caveat == CAVEAT_FRAGILE)
			buffer_printf(text, "without %s it would %s significant.", row->claim.fragile_on->trial->id,
			              verdict_significant(row->claim.verdict) ? "not be" : "be");
		else if (caveat == CAVEAT_RESTS_ON_LEFT_OUT && row->claim.denied_by_deaths)
			buffer_add(text, "counting the short trials for as long as they ran, it is not significant.");
		else if (caveat == CAVEAT_RESTS_ON_LEFT_OUT && verdicts_differ(row->claim.put_back_verdict, row->claim.verdict))
			buffer_printf(text, "with the left-out trials put back, the verdict is %s.",
			              words_verdict(row->claim.put_back_verdict));
		else
			buffer_printf(text, "%s.", caveat_specs[caveat].meaning);
	}
}

/* Its own test is significant, and something else denies it a side. */
static bool is_overruled(const Claim *claim)
{
	const unsigned guards = BIT(CAVEAT_CROSSING) | BIT(CAVEAT_UNEQUAL_SPREAD) | BIT(CAVEAT_GROUPED_APART);
	return !verdict_significant(claim->verdict) && (claim->caveats & guards || claim->denied_by_deaths);
}

/* A leaning is no finding. A test that could never reject is no evidence of equality, so it is not worded as one. */
static Verdict verdict_in_prose(const Claim *claim)
{
	if (!verdict_leans(claim->verdict) && claim->verdict != VERDICT_NO_EVIDENCE)
		return claim->verdict;
	return claim->outcome.cannot_reject || is_overruled(claim) ? VERDICT_NONE : VERDICT_NO_EVIDENCE;
}

const char *words_relation(const Claim *claim)
{
	static const char *const verbs[] = {"beats", "is worse than", "is higher than", "is lower than",
	                                    "differs negligibly from"};
	if (verdict_significant(claim->verdict))
		return verbs[claim->verdict];
	if (!claim_tested(claim))
		return "has no test against";
	return verdict_in_prose(claim) == VERDICT_NONE ? "is not shown to be ahead of or behind"
	                                               : "shows no evidence of differing from";
}

const char *comparison_sentence(Arena *arena, const Analysis *analysis, const Comparison *row)
{
	Buffer text = {0};
	if (claim_tested(&row->claim)) {
		buffer_printf(&text, "%s %s %s on %s: %s in %.0f%% of pairs of trials (", row->config.config,
		              words_relation(&row->claim), row->baseline.config, row->scope->target,
		              metrics[row->reading.metric].direction == NO_BETTER_SIDE ? "higher" : "ahead",
		              100 * row->test.a12);
		if (known(row->claim.change_pct))
			buffer_printf(&text, "%s, ", number_change(arena, row->claim.change_pct));
		buffer_printf(&text, "adjusted %s).", words_p(arena, row->claim.outcome.p_adjusted, analysis->settings->alpha));
	} else {
		buffer_add(&text, untested_sentence(arena, analysis, row));
	}
	add_caveats(&text, row);
	return buffer_finish(&text, arena);
}

const char *words_claims(Arena *arena, ClaimList claims)
{
	static const char *const phrases[VERDICT_NONE + 1] = {"is better",
	                                                      "is worse",
	                                                      "is higher",
	                                                      "is lower",
	                                                      "differs negligibly",
	                                                      [VERDICT_NO_EVIDENCE] = "shows no evidence of a difference",
	                                                      "has too few trials for a test",
	                                                      "is not comparable",
	                                                      "is undecided"};
	NameList clauses = {0};
	bool hopeless = false;
	for (Verdict verdict = 0; verdict <= VERDICT_NONE; verdict++) {
		NameList subjects = {0};
		VEC_EACH (one, claims) {
			if (verdict_in_prose(one) != verdict)
				continue;
			const char *subject = claim_subject(arena, one),
			           *figure = known(one->speedup) ? arena_printf(arena, "speed-up %.2f", one->speedup)
			                                         : number_change(arena, one->change_pct);
			VEC_PUSH(arena, subjects,
			         *figure && verdict < VERDICT_NO_EVIDENCE ? arena_printf(arena, "%s (%s)", subject, figure)
			                                                  : subject);
			hopeless |= one->outcome.cannot_reject;
		}
		if (subjects.count)
			VEC_PUSH(arena, clauses,
			         arena_printf(arena, "%s on %s", phrases[verdict], names_in_words(arena, subjects, 6)));
	}
	return arena_printf(arena, "%s.%s", names_join(arena, clauses, "; "),
	                    hopeless ? " With so few trials, not even complete separation would be significant." : "");
}

NameList conclusions(Arena *arena, const Analysis *analysis, ClaimList all)
{
	size_t pairs = analysis->pairs.count;
	ClaimList *lists = ARENA_NEW(arena, ClaimList, pairs * METRIC_COUNT);
	VEC_EACH (claim, all)
		if (claim->config)
			VEC_PUSH(arena, lists[claim->outcome.metric * pairs + claim->outcome.pair], *claim);
	NameList sentences = {0};
	EACH (metric, analysis->metrics.at, analysis->metrics.count) {
		const char *title = words_metrics(arena, analysis, one_metric(*metric));
		NameList untested = {0};
		for (size_t i = 0; i < pairs; i++) {
			ClaimList claims = lists[*metric * pairs + i];
			const Pair *pair = &analysis->pairs.at[i];
			bool all_too_few = true;
			VEC_EACH (one, claims)
				all_too_few &= one->verdict == VERDICT_TOO_FEW;
			if (!all_too_few)
				VEC_PUSH(arena, sentences,
				         arena_printf(arena, "By %s, against %s, %s %s", title, pair->baseline, pair->config,
				                      words_claims(arena, claims)));
			else if (claims.count)
				VEC_PUSH(arena, untested, pair->config);
		}
		if (untested.count)
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "By %s, there are too few trials to test %s.", title,
			                      names_in_words(arena, untested, 8)));
	}
	if (!analysis->pairs.at[0].config)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%s is the only config, so it is described without tests.", analysis->baseline));
	return sentences;
}

NameList flag_sentences(Arena *arena, const Member *member)
{
	NameList sentences = {0};
	/* Causes come before outcomes. */
	for (int outcomes = 0; outcomes < 2; outcomes++)
		for (Flag flag = 0; flag < FLAG_COUNT; flag++)
			if (member->flags & BIT(flag) && (flag == FLAG_LOW || flag == FLAG_HIGH) == outcomes)
				VEC_PUSH(arena, sentences, arena_printf(arena, "%s: %s.", flag_name(flag), member->flag_reasons[flag]));
	return sentences;
}
