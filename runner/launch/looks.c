#include "runner/launch/looks.h"

#include "core/claims/stopping.h"
#include "core/present/run_words.h"
#include "runner/trial/own_files.h"
#include "runner/trial/results.h"
#include "workspace/say.h"

static bool find_stops(Arena *arena, const char *output, int experiment, StopList *stops, Error *error)
{
	NameList sources = {&output, 1, 1};
	Data *data = own_sources_read(sources, error);
	RankCache cache = {0};
	Settings *settings = settings_new();
	settings_set(settings, SETTING_EXPERIMENT, arena_printf(arena, "%d", experiment + 1), NULL);
	Analysis *analysis = data ? analysis_new(data->campaign, settings, &cache, error) : NULL;
	StopList due = analysis ? stops_due(analysis) : (StopList){0};
	VEC_EACH (stop, due)
		VEC_PUSH(arena, *stops,
		         (RunStop){arena_string(arena, stop->config), arena_string(arena, stop->target), stop->verdict,
		                   stop->trials, experiment, arena_string(arena, stop->beaten_by)});
	bool done = analysis;
	analysis_free(analysis);
	settings_free(settings);
	rank_cache_free(&cache);
	data_release(data);
	return done;
}

bool trial_is_needed(const Manifest *manifest, const Plan *plan, const PlannedTrial *trial)
{
	return stops_leave_open(manifest->stops, plan, trial->config->name, trial->target->name,
	                        plan_experiment_of(plan, trial->number).index);
}

/* A config that has since been added to the plan makes it an open question again. */
static void forget_best(Manifest *manifest, StopList due, int experiment)
{
	size_t kept = 0;
	VEC_EACH (stop, manifest->stops) {
		const RunStop *now = stop_of(due, stop->config, NULL, experiment);
		if (stop->experiment != experiment || !text_equal(stop->verdict, STOPPED_BEST) ||
		    (now && text_equal(now->verdict, STOPPED_BEST)))
			manifest->stops.at[kept++] = *stop;
	}
	manifest->stops.count = kept;
}

static void record_stops(Runner *runner, StopList stops)
{
	Ledger *ledger = &runner->ledger;
	Manifest *manifest = &ledger->manifest;
	VEC_EACH (stop, stops)
		if (!stop_of(manifest->stops, stop->config, stop->target, stop->experiment)) {
			VEC_PUSH(&ledger->arena, manifest->stops, *stop);
			say("%s", words_stop(&runner->arena, &runner->plan, stop));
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
	Experiment experiment = plan_experiment_of(&runner->plan, rounds);
	if (!batch || rounds < experiment.before + batch || rounds <= ledger->manifest.rounds_looked_at)
		return true;
	StopList stops = {0};
	Error cause;
	bool has_looked = find_stops(&runner->arena, runner->output, experiment.index, &stops, &cause);
	if (!has_looked)
		say("warning: the trials so far cannot be looked at, so none is spared: %s", cause.message);
	if (!ledger_begin(ledger, error))
		return false;
	ledger->manifest.rounds_looked_at = rounds;
	ledger->is_changed = true;
	if (has_looked)
		forget_best(&ledger->manifest, stops, experiment.index);
	record_stops(runner, stops);
	return ledger_commit(ledger, error);
}
