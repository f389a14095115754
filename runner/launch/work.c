#include "runner/launch/work.h"

#include "importers/source/locks.h"
#include "runner/executors/executor.h"
#include "runner/launch/looks.h"
#include "runner/launch/prepare.h"
#include "runner/trial/own_files.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

static bool may_go_on(const Runner *runner, const Executor *executor, Error *error)
{
	if (lock_is_held(runner->ledger.locks, (Lock){LOCK_CANCEL}))
		return error_set(
		    error, "the run is cancelled; the same command goes on with it, and starts the unfinished trials anew");
	if (!runner->progress->cancelled)
		return true;
	if (executor->outlives_runner)
		return error_set(error,
		                 "the jobs go on; the same command follows them again, and `fuzzstat run --cancel` ends them");
	return error_set(error,
	                 "the run is stopped; the same command goes on with it, and starts the unfinished trials anew");
}

static bool work_off(Runner *runner, const Executor *executor, Error *error)
{
	void *state = memory_zeroed(1, executor->state_size);
	size_t complete = 0;
	bool done = runner_look(runner, &complete, error);
	Backlog backlog = backlog_new(runner);
	while (done && (backlog_next(&backlog) || backlog.counts[STAGE_OUT]))
		done = may_go_on(runner, executor, error) && executor->start(state, &backlog, error) &&
		       executor->poll(state, &backlog, error) && runner_look(runner, &complete, error);
	executor->end(state, &backlog, false, NULL);
	free(state);
	return done;
}

/* Whether a build for the replays has changed since some trial was replayed on it. */
static bool has_stale_replays(Runner *runner)
{
	map_free(&runner->replay_marks);
	Backlog backlog = backlog_new(runner);
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		if (backlog_item(&backlog, trial)->stage == STAGE_WAITING && record && !record->trouble)
			return true;
	}
	return false;
}

bool runner_work(Runner *runner, Error *error)
{
	const Executor *executor = executor_of(runner);
	/* Neither a dropped connection nor a closed pipe stops a trial. */
	if (!executor->outlives_runner)
		signal(SIGHUP, SIG_IGN);
	signal(SIGPIPE, SIG_IGN);
	process_catch_signals(&runner->progress->cancelled);
	bool done = work_off(runner, executor, error);
	if (done && !runner->only && !runner->request.only_replays && has_stale_replays(runner))
		done = work_off(runner, executor, error);
	return ledger_settle(&runner->ledger, done ? error : NULL) && done;
}

bool runner_has_results(Runner *runner, Error *error)
{
	Arena arena = {0};
	bool found = false;
	const char *cause = "their logs and folders hold no values that fuzzstat can read";
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		if (found || !record || record->state == RUN_SPARED)
			continue;
		if (record->is_given_up || record->trouble || record->ending)
			cause = arena_printf(&arena, "%s: %s%s", trial->id, record->trouble ? "" : "it died with ",
			                     record->trouble ? record->trouble : record->ending);
		if (fact_named(trial->target->options, replay_names[runner->request.kind]))
			found = record->replayed[runner->request.kind] && (!record->is_given_up || runner->request.only_replays);
		else
			found = !record->is_given_up && trial_has_values(trial_folder(&arena, runner, trial), record);
	}
	found = found || error_set(error, "no trial is usable: %s", cause);
	arena_free(&arena);
	return found;
}

static bool await_lock(const Runner *runner, Lock lock, Error *error)
{
	enum { MOST_WAITED_S = 120 };
	for (double until_s = process_clock_s() + MOST_WAITED_S; lock_is_held(runner->ledger.locks, lock);
	     poll(NULL, 0, 50))
		if (process_clock_s() > until_s)
			return error_set(error, "a runner in %s does not stop; end its process by hand", runner->shown_output);
	return true;
}

/* The runner goes first, or it would submit again what is cancelled. */
bool runner_cancel(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!ledger->exists)
		return true;
	if ((ledger->locks = locks_open(runner->output, true)) < 0 || !lock_await(ledger->locks, (Lock){LOCK_CANCEL}))
		return error_set(error, "cannot lock %s: %s", runner->shown_output, strerror(errno));
	const Executor *executor = executor_of(runner);
	void *state = memory_zeroed(1, executor->state_size);
	bool done = await_lock(runner, (Lock){LOCK_RUNNER}, error) &&
	            executor->end(state, &(Backlog){runner}, true, error) && await_lock(runner, (Lock){LOCK_OUTPUT}, error);
	free(state);
	VEC_EACH (trial, runner->schedule)
		done = done && await_lock(runner, (Lock){LOCK_TRIAL, trial->id}, error);
	return done && ledger_begin(ledger, error) && runner_recover(runner, error) && ledger_commit(ledger, error) &&
	       ledger_settle(ledger, error);
}
