#include "runner/launch/seat.h"

#include "core/model/provenance.h"
#include "exporters/atomic_file.h"
#include "importers/source/locks.h"
#include "runner/launch/looks.h"
#include "runner/launch/prepare.h"
#include "workspace/say.h"

#include <time.h>
#include <unistd.h>

static double now_unix_s(void)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Lock cpu_lock(const Runner *runner, Seat *seat)
{
	return (Lock){LOCK_CPU, arena_printf(&seat->arena, "%s:%d", runner->machine.name, seat->cpu)};
}

static void vacate(const Runner *runner, Seat *seat)
{
	lock_release(runner->ledger.locks, (Lock){LOCK_TRIAL, seat->trial->id});
	lock_release(runner->ledger.locks, cpu_lock(runner, seat));
	trial_log_free(&seat->log);
	arena_free(&seat->arena);
	*seat = (Seat){seat->cpu};
}

static bool start_process(const Runner *runner, Seat *seat, Error *error)
{
	const Invocation *invocation = &seat->invocation;
	ProcessSpec spec = {invocation->words, .hear = trial_log_add, .context = &seat->log,
	                    .pinned = true,    .cpu = seat->cpu,      .grace_s = GRACE_S};
	/* AFL++ would move itself to another CPU. */
	VEC_PUSH(&seat->arena, spec.environment, "AFL_NO_AFFINITY=1");
	VEC_PUSH(&seat->arena, spec.environment, arena_printf(&seat->arena, TRIAL_MARK "=%s", invocation->out));
	VEC_EACH (variable, invocation->environment)
		VEC_PUSH(&seat->arena, spec.environment, *variable);
	if (!make_folders(invocation->corpus ? invocation->corpus : invocation->out, error) ||
	    !trial_log_open(&seat->log, invocation->log, error))
		return false;
	seat->deadline_s = seat->log.start_s + runner->plan.duration_s;
	return (seat->process = process_start(&spec, error));
}

/* The record comes first, so that no fuzzer can be at work without one. */
Launching seat_launch(Runner *runner, Seat *seat, const PlannedTrial *trial, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!lock_try(ledger->locks, cpu_lock(runner, seat), false)) {
		arena_free(&seat->arena);
		return LAUNCH_CPU_TAKEN;
	}
	seat->trial = trial;
	seat->invocation = invocation_of(&seat->arena, &runner->plan, runner->output, trial);
	invocation_adapt(&seat->arena, &seat->invocation);
	Launching outcome = LAUNCH_FAILED;
	if (!ledger_begin(ledger, error))
		goto vacate;
	if (ledger_trial(ledger, trial->id) || !lock_try(ledger->locks, (Lock){LOCK_TRIAL, trial->id}, false)) {
		outcome = LAUNCH_NEEDLESS;
		goto abandon;
	}
	if (!access(seat->invocation.out, F_OK) && !set_aside(runner, trial->id, error))
		goto abandon;
	ledger_add(ledger, (RunTrial){trial->config->name, trial->target->name, trial->number, seat->invocation.seed,
	                              RUN_RUNNING, runner->machine.name, seat->cpu, now_unix_s(), NAN, NAN});
	ledger->manifest.pause = NULL;
	if (ledger_commit(ledger, error) && start_process(runner, seat, error))
		return LAUNCHED;
	if (ledger_begin(ledger, NULL) && set_aside(runner, trial->id, NULL))
		ledger_commit(ledger, NULL);
abandon:
	ledger_abandon(ledger);
vacate:
	vacate(runner, seat);
	return outcome;
}

static const char *ending_of(Arena *arena, ProcessResult result)
{
	return arena_printf(arena, "%s %d", result.ending == ENDING_SIGNALLED ? "signal" : "status", result.code);
}

/* A fuzzer that finds a crash at once has started: its output shows that it has fuzzed. */
static bool died_at_start(const Runner *runner, const Seat *seat, double ran_s)
{
	return ran_s < CLAMP(runner->plan.duration_s / 4, 1, 60) &&
	       !trial_has_values(seat->invocation.out, seat->invocation.log);
}

static bool explain_death(Seat *seat, double ran_s, ProcessResult result, Error *error)
{
	Arena *arena = &seat->arena;
	NameList lines = trial_log_last_lines(arena, &seat->log);
	say("%s ended at its start, after %s with %s:", seat->trial->id, number_duration(arena, ran_s),
	    ending_of(arena, result));
	say("  $ %s", invocation_words(arena, &seat->invocation));
	VEC_EACH (line, lines)
		say("  %s", *line);
	return error_set(
	    error, "the run is stopped, since %s does not start on %s%s; mend that, and run the same command again",
	    seat->trial->config->name, seat->trial->target->name, lines.count ? "" : ", and it printed nothing");
}

static bool is_first_of_its_cell(const Runner *runner, const PlannedTrial *trial)
{
	VEC_EACH (other, runner->ledger.manifest.trials)
		if (other->state == RUN_FINISHED && other->number != trial->number &&
		    text_equal(other->config, trial->config->name) && text_equal(other->target, trial->target->name))
			return false;
	return true;
}

static void record_end(Runner *runner, Seat *seat, double ran_s, ProcessResult result, bool log_is_whole)
{
	Arena *arena = &seat->arena;
	const Manifest *manifest = &runner->ledger.manifest;
	RunTrial *record = ledger_trial(&runner->ledger, seat->trial->id);
	if (!record)
		return;
	/* A fuzzer with a limit of its own may end a moment before we would end it. */
	bool clean = result.ending == ENDING_EXITED && !result.code;
	record->state = seat->is_stopping || (clean && ran_s >= 0.99 * runner->plan.duration_s) ? RUN_FINISHED
	                : clean                                                                 ? RUN_EXITED
	                                                                                        : RUN_DIED;
	record->ending = record->state == RUN_DIED ? ending_of(arena, result) : NULL;
	record->end_unix_s = now_unix_s();
	record->ran_s = ran_s;
	record->log = log_is_whole ? LOG_WHOLE : LOG_CUT;
	const char *progress = arena_printf(
	    arena, "[%zu/%zu]", manifest->trials.count - manifest_count(manifest, RUN_RUNNING), runner->schedule.count);
	if (record->state == RUN_FINISHED)
		say("%s %s finished", progress, seat->trial->id);
	else
		say("%s %s %s after %s%s%s", progress, seat->trial->id, clean ? "ended by itself" : "died",
		    number_duration(arena, ran_s), clean ? "" : " with ", clean ? "" : record->ending);
}

bool seat_finish(Runner *runner, Seat *seat, Error *error)
{
	ProcessResult result = process_end(seat->process);
	double ran_s = fmin(process_clock_s(), seat->deadline_s) - seat->log.start_s;
	bool log_is_whole = trial_log_close(&seat->log);
	if (!log_is_whole)
		say("warning: some of the log of %s could not be written", seat->trial->id);
	bool failed = !seat->is_stopping && died_at_start(runner, seat, ran_s),
	     recorded = ledger_begin(&runner->ledger, error);
	if (recorded && (failed || seat->is_abandoned))
		recorded = set_aside(runner, seat->trial->id, error);
	else if (recorded)
		record_end(runner, seat, ran_s, result, log_is_whole);
	recorded = recorded && ledger_commit(&runner->ledger, error);
	ledger_abandon(&runner->ledger);
	if (failed)
		explain_death(seat, ran_s, result, error);
	else if (!seat->is_abandoned && is_first_of_its_cell(runner, seat->trial) &&
	         !trial_has_values(seat->invocation.out, seat->invocation.log))
		say("warning: fuzzstat can read no values from %s, in its folder or its log; does the command write to {out}?",
		    seat->trial->id);
	vacate(runner, seat);
	return recorded && !failed;
}
