#include "core/claims/stopping.h"

#include "core/claims/best.h"
#include "core/claims/overall.h"

static void stop_targets(Analysis *analysis, StopList *stops)
{
	ComparisonList rows = compare(&analysis->arena, analysis, (Question){0});
	VEC_EACH (row, rows)
		if (row->reading.metric == analysis->metrics.at[0] && verdict_significant(row->claim.verdict) &&
		    row->sequence.latest)
			VEC_PUSH(&analysis->arena, *stops,
			         (RunStop){row->config.config, row->scope->target, verdict_name(row->claim.verdict),
			                   (int)row->sequence.latest});
}

static void stop_overall(Analysis *analysis, StopList *stops)
{
	OverallList all = analysis_overall(analysis);
	VEC_EACH (overall, all) {
		Advice advice = overall->advice;
		if (overall->claim.outcome.metric == analysis->metrics.at[0] && advice != ADVICE_GO_ON &&
		    advice != ADVICE_BUDGET_SPENT)
			VEC_PUSH(&analysis->arena, *stops,
			         (RunStop){overall->claim.config, NULL,
			                   advice == ADVICE_STOP_FUTILE ? STOPPED_FUTILE : verdict_name(overall->claim.verdict),
			                   (int)overall->trials});
	}
}

static void stop_beaten(Analysis *analysis, StopList *stops)
{
	Arena *arena = &analysis->arena;
	Finalists finalists;
	if (!best_analyse(arena, analysis, &finalists, NULL))
		return;
	int latest = 0;
	VEC_EACH (finalist, finalists)
		if (finalist->status == BEST_BEATEN) {
			VEC_PUSH(arena, *stops,
			         (RunStop){finalist->config, NULL, STOPPED_BEATEN, (int)finalist->trials,
			                   .beaten_by = finalist->beaten_by});
			latest = MAX(latest, (int)finalist->trials);
		}
	if (stops->count + 1 == finalists.count)
		VEC_PUSH(arena, *stops, (RunStop){finalists.at->config, NULL, STOPPED_BEST, latest});
}

StopList stops_due(Analysis *analysis)
{
	static void (*const rules[STOP_RULES])(Analysis *, StopList *) = {stop_targets, stop_overall, stop_beaten};
	StopList stops = {0};
	if (analysis->settings->trial_budget)
		rules[analysis->settings->stop](analysis, &stops);
	VEC_EACH (stop, stops)
		stop->experiment = analysis->experiment.index;
	return stops;
}

Advice comparison_advice(const Settings *settings, const Comparison *row)
{
	const Claim *claim = &row->claim;
	if (verdict_significant(claim->verdict))
		return claim->a12 > 0.5 ? ADVICE_STOP_BETTER : ADVICE_STOP_WORSE;
	if (budget_is_spent(settings, row->config.cell, row->baseline.cell))
		return ADVICE_BUDGET_SPENT;
	double share = (double)row->sequence.latest / settings->trial_budget;
	return claim_tested(claim) && is_futile(claim->p, share, settings->alpha / (double)claim->outcome.m)
	           ? ADVICE_MAY_STOP
	           : ADVICE_GO_ON;
}
