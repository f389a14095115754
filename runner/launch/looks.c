#include "runner/launch/looks.h"

#include "core/analysis/comparison.h"
#include "core/present/sentences.h"
#include "runner/trial/own_files.h"
#include "runner/trial/results.h"
#include "workspace/say.h"

typedef VEC(RunStop) StopList;

static bool find_decided(Arena *arena, const char *output, StopList *stops, Error *error)
{
	NameList sources = {&output, 1, 1};
	Data *data = own_sources_read(sources, error);
	RankCache cache = {0};
	Analysis *analysis = data ? analysis_new(data->campaign, data->settings, &cache, error) : NULL;
	ComparisonList rows = analysis ? compare(&analysis->arena, analysis, (Question){0}) : (ComparisonList){0};
	VEC_EACH (row, rows)
		if (row->reading.metric == analysis->metrics.at[0] && verdict_significant(row->claim.verdict) &&
		    row->sequence.latest)
			VEC_PUSH(arena, *stops,
			         (RunStop){arena_string(arena, row->config.config), arena_string(arena, row->scope->target),
			                   words_verdict(row->claim.verdict), (int)row->sequence.latest});
	bool done = analysis;
	analysis_free(analysis);
	rank_cache_free(&cache);
	data_release(data);
	return done;
}

static bool is_stopped(const Manifest *manifest, const char *config, const char *target)
{
	VEC_EACH (stop, manifest->stops)
		if (text_equal(stop->config, config) && text_equal(stop->target, target))
			return true;
	return false;
}

bool trial_is_needed(const Manifest *manifest, const Plan *plan, const PlannedTrial *trial)
{
	const char *config = trial->config->name, *target = trial->target->name;
	if (!text_equal(config, plan->baseline) || !manifest->stops.count)
		return !is_stopped(manifest, config, target);
	VEC_EACH (other, plan->configs)
		if (!text_equal(other->name, config) && !is_stopped(manifest, other->name, target))
			return true;
	return false;
}

static void record_stops(Runner *runner, StopList stops)
{
	Ledger *ledger = &runner->ledger;
	Manifest *manifest = &ledger->manifest;
	VEC_EACH (stop, stops)
		if (!is_stopped(manifest, stop->config, stop->target)) {
			VEC_PUSH(&ledger->arena, manifest->stops, *stop);
			say("decided after %d trials a side: against %s, %s is %s on %s", stop->trials, runner->plan.baseline,
			    stop->config, stop->verdict, stop->target);
		}
	VEC_EACH (trial, runner->schedule)
		if (!ledger_trial(ledger, trial->id) && !trial_is_needed(manifest, &runner->plan, trial))
			ledger_put(ledger, run_trial_new(trial->config->name, trial->target->name, trial->number, RUN_SPARED));
}

static int rounds_complete(Runner *runner, size_t *complete)
{
	for (; *complete < runner->schedule.count; ++*complete) {
		const PlannedTrial *trial = &runner->schedule.at[*complete];
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		if (!record || record->state == RUN_RUNNING || trial_needs_replay(runner, trial, record, true))
			return trial->number - 1;
	}
	return runner->plan.trials;
}

/* Only whole rounds count, since the correction is over all comparisons. */
bool runner_look(Runner *runner, size_t *complete, Error *error)
{
	Ledger *ledger = &runner->ledger;
	int batch = runner->request.only_replays ? 0 : runner->plan.batch,
	    rounds = batch ? rounds_complete(runner, complete) : 0;
	if (!batch || rounds < batch || rounds <= ledger->manifest.rounds_looked_at)
		return true;
	StopList stops = {0};
	Error cause;
	if (!find_decided(&runner->arena, runner->output, &stops, &cause))
		say("warning: the trials so far cannot be looked at, so none is spared: %s", cause.message);
	if (!ledger_begin(ledger, error))
		return false;
	ledger->manifest.rounds_looked_at = rounds;
	ledger->is_changed = true;
	record_stops(runner, stops);
	return ledger_commit(ledger, error);
}
