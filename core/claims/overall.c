#include "core/claims/overall.h"

#include "core/analysis/caveats.h"
#include "core/analysis/deaths.h"
#include "core/stats/margin.h"
#include "core/stats/signed_rank.h"

/* A target that stands out carries a change of at least 1% if without it under 60% of that is left. */
#define LEAST_CHANGE_CARRIED 0.01
#define SHARE_LEFT 0.6

double comparison_ratio(const Settings *settings, const Comparison *row)
{
	SidePair sides = comparison_turned(row);
	double first = description_center(sides.first->about, settings->center),
	       second = description_center(sides.second->about, settings->center);
	return first > 0 && second > 0 && !comparison_censored(row, settings->center) ? first / second : NAN;
}

static Strata strata_without(const Overall *overall, const Comparison *omitted)
{
	Strata strata = {0};
	VEC_EACH (row, overall->tested)
		if (*row != omitted)
			strata_add(&strata, comparison_turned(*row).first->values, comparison_turned(*row).second->values);
	return strata;
}

/* Of the config's centre, whichever side is better. */
static double change_of(const Overall *overall, double ratio)
{
	return 100 * ((metrics[overall->claim.outcome.metric].direction == LOWER_IS_BETTER ? 1 / ratio : ratio) - 1);
}

static double *log_ratios(Arena *arena, const Settings *settings, const Overall *overall)
{
	double *logs = ARENA_NEW(arena, double, overall->tested.count);
	for (size_t i = 0; i < overall->tested.count; i++)
		logs[i] = log(comparison_ratio(settings, overall->tested.at[i]));
	return logs;
}

/* Targets that were stopped, or have all their trials, give their latest look; the others go at the slowest's pace. */
static void choose_look(Arena *arena, const Settings *settings, Overall *overall)
{
	size_t open = SIZE_MAX, furthest = 0;
	bool all_spent = true, by_target = settings->stop == STOP_TARGETS;
	VEC_EACH (row, overall->tested) {
		bool spent = budget_is_spent(settings, (*row)->config.cell, (*row)->baseline.cell);
		if (!spent && !(by_target && verdict_significant((*row)->claim.verdict)))
			open = MIN(open, (*row)->sequence.latest);
		if (!spent && (*row)->config.cell->settled_at)
			open = MIN(open, (*row)->config.cell->settled_at);
		furthest = MAX(furthest, (*row)->sequence.latest);
		all_spent &= spent;
	}
	overall->trials = MIN(open, furthest);
	bool is_last = open == SIZE_MAX && (all_spent || furthest == (size_t)settings->trial_budget);
	overall->share = look_share(schedule_of(settings), is_last);
	overall->advice = is_last && overall->tested.count ? ADVICE_BUDGET_SPENT : ADVICE_GO_ON;
	if (!settings->trial_budget || (by_target && overall->tested.count < 2))
		return;
	VEC_EACH (row, overall->tested) {
		Comparison look = comparison_at_look(arena, *row, MIN((*row)->sequence.latest, overall->trials));
		look.claim.change_pct = comparison_change_pct(&look, settings->center);
		*row = ARENA_COPY(arena, &look, 1);
	}
}

static double z_with_short_trials(const Overall *overall)
{
	bool any = false;
	VEC_EACH (row, overall->tested)
		any |= known((*row)->claim.with_short_z);
	if (!any)
		return NAN;
	Lead sum = {0};
	VEC_EACH (row, overall->tested) {
		Lead lead = lead_with_short_trials(&(*row)->config.sample, &(*row)->baseline.sample, (*row)->reading);
		sum = (Lead){sum.value + lead.value, sum.variance + lead.variance};
	}
	return lead_z(sum);
}

static void estimate(Arena *arena, const Settings *settings, Overall *overall)
{
	size_t count = overall->tested.count;
	choose_look(arena, settings, overall);
	Estimate a12 = strata_a12(strata_without(overall, NULL), settings->alpha * overall->share);
	double *logs = log_ratios(arena, settings, overall), *changes = ARENA_NEW(arena, double, count);
	overall->ratio = geometric_mean(logs, count, settings->alpha);
	overall->claim.a12 = a12.value;
	overall->claim.a12_range = a12.range;
	claim_state_test(&overall->claim, a12.p, NAN, NAN, overall->share);
	overall->claim.with_short_z = z_with_short_trials(overall);
	if (settings->trial_budget && settings->stop == STOP_TARGETS && count == 1) {
		/* Trials are stopped by that target's own test. */
		const Comparison *only = overall->tested.at[0];
		overall->trials = only->config.sample.values.count;
		overall->claim.a12_range = only->claim.a12_range;
		overall->claim.p = only->claim.p;
		overall->claim.outcome.p = only->claim.outcome.p;
		overall->claim.guard_p = only->claim.guard_p;
	}
	overall->claim.change_pct = change_of(overall, overall->ratio.value);
	for (size_t i = 0; i < count; i++) {
		changes[i] = overall->tested.at[i]->claim.change_pct;
		logs[i] = round(logs[i] * 1e12) / 1e12; /* equal ratios tie */
	}
	Description about = describe(sort_values(changes, count));
	overall->mean_change_pct = about.count == count ? about.mean : NAN;
	overall->median_change_pct = about.count == count ? about.median : NAN;
	overall->p_signed_rank = known(overall->ratio.value) && count > 1 ? signed_rank_p(sort_values(logs, count)) : NAN;
}

static void add_row(Arena *arena, Overall *overall, const Comparison *row)
{
	const unsigned inherited = BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_HORIZON_CUT) | BIT(CAVEAT_OTHER_BUILD) |
	                           BIT(CAVEAT_CENSORED) | BIT(CAVEAT_UNKNOWN_START) | BIT(CAVEAT_OTHER_MACHINE) |
	                           BIT(CAVEAT_MIXED_VERSIONS) | BIT(CAVEAT_INPUTS_LOST) | BIT(CAVEAT_INPUTS_UNDATED);
	Verdict verdict = row->claim.verdict;
	overall->claim.caveats |= row->claim.caveats & inherited;
	if (verdict == VERDICT_NOT_COMPARABLE)
		overall->claim.verdict = verdict;
	if (!claim_tested(&row->claim)) {
		VEC_PUSH(arena, overall->untested, row->scope->target);
		return;
	}
	VEC_PUSH(arena, overall->tested, row);
	if (verdict == VERDICT_BETTER || verdict == VERDICT_HIGHER)
		VEC_PUSH(arena, overall->wins, row->scope->target);
	if (verdict == VERDICT_WORSE || verdict == VERDICT_LOWER)
		VEC_PUSH(arena, overall->losses, row->scope->target);
}

static OverallList combine(Arena *arena, const Analysis *analysis, ComparisonList rows)
{
	OverallList all = {0};
	size_t first_of[METRIC_COUNT] = {0};
	EACH (metric, analysis->metrics.at, analysis->pairs.at[0].config ? analysis->metrics.count : 0) {
		first_of[*metric] = all.count;
		VEC_EACH (pair, analysis->pairs) {
			Overall one = {claim_new(pair->config, pair->baseline, NULL, *metric, (size_t)(pair - analysis->pairs.at)),
			               .change_without_pct = NAN};
			one.claim.verdict = VERDICT_TOO_FEW;
			VEC_PUSH(arena, all, one);
		}
	}
	EACH (row, rows.at, all.count ? rows.count : 0)
		add_row(arena, &all.at[first_of[row->reading.metric] + row->claim.outcome.pair], row);
	VEC_EACH (overall, all)
		estimate(arena, analysis->settings, overall);
	CLAIMS_DECIDE(analysis->settings, all);
	return all;
}

/* Whether its change is at least twice the others', and significantly past theirs with the choice among all allowed
 * for. */
static bool stands_out(const Settings *settings, const Overall *overall, const Comparison *row, double own, double rest)
{
	SidePair sides = comparison_turned(row);
	MarginTest test = margin_test(sides.first->values, sides.second->values, exp(rest), settings->test);
	return rest / own < 0.5 && (own > 0 ? test.p_keep : test.p_lose) < settings->alpha / (double)overall->tested.count;
}

/* Only the target that pulls the change furthest can. */
static void find_carrier(Arena *arena, const Settings *settings, Overall *overall)
{
	size_t count = overall->tested.count, suspect = 0;
	const double *logs = log_ratios(arena, settings, overall);
	double mean = log(overall->ratio.value);
	if (count < 2 || !known(mean))
		return;
	for (size_t i = 1; i < count; i++)
		suspect = logs[i] * mean > logs[suspect] * mean ? i : suspect;
	const Comparison *row = overall->tested.at[suspect];
	double rest = (mean * (double)count - logs[suspect]) / (double)(count - 1);
	overall->significant_without =
	    strata_a12(strata_without(overall, row), settings->alpha).p * overall->claim.outcome.hurdle <
	    settings->alpha * overall->share;
	if (((fabs(mean) >= LEAST_CHANGE_CARRIED && rest / mean < SHARE_LEFT) ||
	     (verdict_significant(overall->claim.verdict) && !overall->significant_without)) &&
	    stands_out(settings, overall, row, logs[suspect], rest)) {
		overall->carrier = row->scope->target;
		overall->change_without_pct = change_of(overall, exp(rest));
	}
}

/* But for those of a single target's test, which the test over all does not share. */
static unsigned common_caveats(const Overall *overall)
{
	const unsigned of_one_test = BIT(CAVEAT_CANNOT_REJECT) | BIT(CAVEAT_FRAGILE) | BIT(CAVEAT_UNEQUAL_SPREAD) |
	                             BIT(CAVEAT_OVERTAKEN) | BIT(CAVEAT_NOT_THE_AIM);
	unsigned common = 0;
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		size_t carriers = 0;
		VEC_EACH (row, overall->tested)
			carriers += ((*row)->claim.caveats & BIT(caveat)) != 0;
		common |= 2 * carriers > overall->tested.count ? BIT(caveat) : 0;
	}
	return common & ~of_one_test;
}

Advice overall_advice(const Claim *claim, Strata strata, double share, double alpha)
{
	Prospect prospect = prospect_of(claim->a12, strata_error(strata), share, alpha);
	if (verdict_has_side(claim->verdict) && prospect.same >= 0.9)
		return claim->a12 > 0.5 ? ADVICE_STOP_BETTER : ADVICE_STOP_WORSE;
	return prospect.any <= 0.1 ? ADVICE_STOP_FUTILE : ADVICE_GO_ON;
}

static Advice advice_of(const Analysis *analysis, const Overall *overall)
{
	const Settings *settings = analysis->settings;
	if (overall->advice == ADVICE_BUDGET_SPENT || !claim_tested(&overall->claim))
		return overall->advice;
	return overall_advice(&overall->claim, strata_without(overall, NULL),
	                      (double)overall->trials / settings->trial_budget,
	                      settings->alpha / (double)analysis->pairs.count);
}

static void add_caveats(Arena *arena, const Analysis *analysis, Overall *overall)
{
	Claim *claim = &overall->claim;
	bool significant = verdict_significant(claim->verdict);
	if (verdict_has_side(claim->verdict) || verdict_leans(claim->verdict))
		find_carrier(arena, analysis->settings, overall);
	if (analysis->settings->trial_budget)
		overall->advice = advice_of(analysis, overall);
	overall->common_caveats = common_caveats(overall);
	const bool holds[CAVEAT_COUNT] = {
	    [CAVEAT_TINY_CHANGE] = significant && fabs(claim->change_pct) < 0.5,
	    [CAVEAT_ONE_TARGET] = overall->carrier != NULL,
	    [CAVEAT_MIXED] = claim_tested(claim) && (claim->a12 > 0.5 ? overall->losses : overall->wins).count,
	    [CAVEAT_TARGETS_LEFT_OUT] = overall->tested.count < analysis->scopes.count,
	    [CAVEAT_RESTS_ON_LEFT_OUT] = claim->put_back_verdict != claim->verdict,
	};
	claim->caveats |= general_caveats(analysis) | overall->common_caveats;
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
		claim->caveats |= holds[caveat] ? BIT(caveat) : 0;
}

OverallList analysis_overall(Analysis *analysis)
{
	if (analysis->combined)
		return analysis->overall;
	Arena *arena = &analysis->arena;
	OverallList all = combine(arena, analysis, analysis_summary(analysis));
	bool any_left_out = false;
	VEC_EACH (member, analysis->members)
		any_left_out |= !member_included(member);
	OverallList restored =
	    any_left_out ? combine(arena, analysis, compare(arena, analysis, (Question){.selection.put_back = true})) : all;
	for (size_t i = 0; i < MIN(all.count, restored.count); i++) {
		all.at[i].claim.put_back_verdict = restored.at[i].claim.verdict;
		add_caveats(arena, analysis, &all.at[i]);
	}
	analysis->combined = true;
	return analysis->overall = all;
}
