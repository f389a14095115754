#include "core/claims/overall.h"

#include "core/analysis/caveats.h"
#include "core/stats/signed_rank.h"

/* A target carries a change of at least 1% if without it under 60% of that is left. */
#define LEAST_CHANGE_CARRIED 0.01
#define SHARE_LEFT 0.6

double comparison_ratio(const Settings *settings, const Comparison *row)
{
	SidePair sides = comparison_turned(row);
	double first = description_center(sides.first->about, settings->center),
	       second = description_center(sides.second->about, settings->center);
	return first > 0 && second > 0 && !comparison_censored(row, settings->center) ? first / second : NAN;
}

static Estimate a12_without(const Overall *overall, const Comparison *omitted, double alpha)
{
	Strata strata = {0};
	VEC_EACH (row, overall->tested)
		if (*row != omitted)
			strata_add(&strata, comparison_turned(*row).first->values, comparison_turned(*row).second->values);
	return strata_a12(strata, alpha);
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

static void estimate(Arena *arena, const Settings *settings, Overall *overall)
{
	size_t count = overall->tested.count;
	Estimate a12 = a12_without(overall, NULL, settings->alpha);
	double *logs = log_ratios(arena, settings, overall), *changes = ARENA_NEW(arena, double, count);
	overall->ratio = geometric_mean(logs, count, settings->alpha);
	overall->claim.a12 = a12.value;
	overall->claim.a12_range = a12.range;
	overall->claim.outcome.p = a12.p;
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
	                           BIT(CAVEAT_CENSORED) | BIT(CAVEAT_UNKNOWN_START);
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

/* The target that pulls the change furthest, else the one that pulls Â12 furthest. */
static void find_carrier(Arena *arena, const Settings *settings, Overall *overall)
{
	size_t count = overall->tested.count, by_change = 0, by_a12 = 0;
	const double *logs = log_ratios(arena, settings, overall);
	const Comparison *const *rows = overall->tested.at;
	double mean = log(overall->ratio.value), lean = overall->claim.a12 - 0.5;
	for (size_t i = 1; i < count; i++) {
		by_change = logs[i] * mean > logs[by_change] * mean ? i : by_change;
		by_a12 = rows[i]->test.a12 * lean > rows[by_a12]->test.a12 * lean ? i : by_a12;
	}
	const size_t suspects[] = {by_change, by_a12};
	EACH (suspect, suspects, count > 1 ? COUNT_OF(suspects) : 0) {
		double rest = (mean * (double)count - logs[*suspect]) / (double)(count - 1);
		overall->significant_without =
		    a12_without(overall, rows[*suspect], settings->alpha).p * overall->claim.outcome.hurdle < settings->alpha;
		if ((fabs(mean) >= LEAST_CHANGE_CARRIED && rest / mean < SHARE_LEFT) ||
		    (verdict_significant(overall->claim.verdict) && !overall->significant_without)) {
			overall->carrier = rows[*suspect]->scope->target;
			overall->change_without_pct = change_of(overall, exp(rest));
			return;
		}
	}
}

static void add_caveats(Arena *arena, const Analysis *analysis, Overall *overall)
{
	Claim *claim = &overall->claim;
	bool significant = verdict_significant(claim->verdict);
	if (claim_tested(claim) && claim->verdict != VERDICT_NO_EVIDENCE)
		find_carrier(arena, analysis->settings, overall);
	const bool holds[CAVEAT_COUNT] = {
	    [CAVEAT_TINY_CHANGE] = significant && fabs(claim->change_pct) < 0.5,
	    [CAVEAT_ONE_TARGET] = overall->carrier != NULL,
	    [CAVEAT_MIXED] = claim_tested(claim) && (claim->a12 > 0.5 ? overall->losses : overall->wins).count,
	    [CAVEAT_TARGETS_LEFT_OUT] = overall->tested.count < analysis->scopes.count,
	    [CAVEAT_RESTS_ON_LEFT_OUT] = claim->put_back_verdict != claim->verdict,
	};
	claim->caveats |= general_caveats(analysis) | look_caveats(analysis);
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
