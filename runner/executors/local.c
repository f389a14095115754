/* On this machine: a fork of the runner attends each trial, on CPUs of its own. */
#include "importers/format/secrets.h"
#include "importers/source/locks.h"
#include "runner/executors/executor.h"
#include "runner/files/tree.h"
#include "runner/trial/attend.h"
#include "workspace/say.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* How soon a signal, a free CPU or free room is noticed. */
enum { TICK_MS = 500 };

typedef struct LocalJob {
	const PlannedTrial *trial; /* NULL while the place is free */
	pid_t id;
	int pipe; /* closes when it ends */
	CpuList cpus;
} LocalJob;

typedef struct Local {
	LocalJob *jobs; /* a place for each CPU that is used at once */
	size_t *turns;  /* that each config has had in each place */
	size_t busy_cpus;
	double largest_trial_bytes;
	bool is_paused, has_warned;
	Error failure; /* for when the trials under way have ended */
} Local;

static size_t *turns_of(const Local *local, const Runner *runner, const PlanSection *config, size_t place)
{
	return &local->turns[(size_t)(config - runner->plan.configs.at) * runner->most_cpus + place];
}

static void open_places(Local *local, Runner *runner)
{
	local->jobs = ARENA_NEW(&runner->arena, LocalJob, runner->most_cpus);
	local->turns = ARENA_NEW(&runner->arena, size_t, runner->plan.configs.count * runner->most_cpus);
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		for (size_t place = 0; record && record->state != RUN_SPARED && place < runner->most_cpus; place++)
			*turns_of(local, runner, trial->config, place) += record->cpu == runner->cpus.at[place];
	}
}

/* Of the configs that are next with one target and number, the one that has had this place least. */
static const PlannedTrial *next_for(const Local *local, Backlog *backlog, size_t place)
{
	const Runner *runner = backlog->runner;
	const PlannedTrial *first = backlog_next(backlog), *best = first;
	for (const PlannedTrial *trial = first; first && trial <= &VEC_LAST(runner->schedule) &&
	                                        trial->number == first->number && trial->target == first->target;
	     trial++)
		if (backlog_item(backlog, trial)->stage == STAGE_WAITING &&
		    *turns_of(local, runner, trial->config, place) < *turns_of(local, runner, best->config, place))
			best = trial;
	return best;
}

/* The trials under way, and one more, must be able to grow as large as the largest so far. */
static bool has_room(Local *local, Backlog *backlog)
{
	Ledger *ledger = &backlog->runner->ledger;
	struct statvfs disk;
	if (statvfs(ledger->output, &disk))
		return true;
	double unit = (double)disk.f_frsize, free_bytes = unit * (double)disk.f_bavail,
	       needed =
	           known_or(backlog->runner->plan.least_free_bytes, fmin(256 << 20, 0.05 * unit * (double)disk.f_blocks)) +
	           (double)(backlog->counts[STAGE_OUT] + 1) * local->largest_trial_bytes;
	bool pauses = free_bytes < needed;
	if (pauses && !local->is_paused && ledger_begin(ledger, NULL)) {
		ledger->manifest.pause =
		    arena_printf(&ledger->arena, "the disk has %.0f MiB free, and another trial needs %.0f",
		                 free_bytes / (1 << 20), ceil(needed / (1 << 20)));
		ledger->is_changed = true;
		say("warning: no trial is launched until there is room: %s", ledger->manifest.pause);
		ledger_commit(ledger, NULL);
	}
	local->is_paused = pauses;
	return !pauses;
}

static Lock cpu_lock(Arena *arena, const Runner *runner, int cpu)
{
	return (Lock){LOCK_CPU, arena_printf(arena, "%s:%d", runner->machine.name, cpu)};
}

static bool is_busy(const Local *local, const Runner *runner, int cpu)
{
	EACH (job, local->jobs, runner->most_cpus)
		VEC_EACH (own, job->cpus)
			if (*own == cpu)
				return true;
	return false;
}

static void release_cpus(Local *local, const Runner *runner, LocalJob *job)
{
	Arena arena = {0};
	VEC_EACH (cpu, job->cpus)
		lock_release(runner->ledger.locks, cpu_lock(&arena, runner, *cpu));
	arena_free(&arena);
	local->busy_cpus -= job->cpus.count;
	free(job->cpus.at);
	*job = (LocalJob){0};
}

/* First those that nothing is pinned to. One that a trial of this output has is never taken. */
static bool take_cpus(Local *local, const Runner *runner, LocalJob *job, size_t count)
{
	Arena arena = {0};
	const double *loads = cpus_load(&arena, runner->cpus);
	for (int may_share = 0; may_share < 2; may_share++)
		for (size_t i = 0; i < runner->cpus.count && job->cpus.count < count; i++) {
			int cpu = runner->cpus.at[i];
			if ((may_share || loads[i] < 0.5) && !is_busy(local, runner, cpu) &&
			    lock_try(runner->ledger.locks, cpu_lock(&arena, runner, cpu), false))
				VEC_PUSH(NULL, job->cpus, cpu);
		}
	arena_free(&arena);
	local->busy_cpus += job->cpus.count;
	if (job->cpus.count < count)
		release_cpus(local, runner, job);
	return job->cpus.count;
}

/* Its reason for failing goes into the manifest, where a runner on any machine finds it. */
static _Noreturn void attend(Runner *runner, const LocalJob *job, pid_t parent)
{
	Ledger *ledger = &runner->ledger;
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	VEC_EACH (cpu, job->cpus)
		CPU_SET(*cpu, &cpus);
	/* The runner's locks must go with the runner. */
	close(ledger->locks);
	ledger->locks = locks_open(runner->output, true);
	Error error;
	if (getppid() != parent || ((!sched_setaffinity(0, sizeof cpus, &cpus) ||
	                             error_set(&error, "cannot pin %s: %s", job->trial->id, strerror(errno))) &&
	                            trial_attend(runner, job->trial, job->cpus, &error)))
		_exit(0);
	Buffer halt = {0};
	add_without_secrets(&halt, span_of(error.message));
	bool is_recorded = ledger_begin(ledger, NULL);
	ledger->manifest.halt = ledger->manifest.halt ? ledger->manifest.halt : buffer_text(&halt);
	ledger->is_changed = true;
	if (!is_recorded || !ledger_commit(ledger, NULL))
		say_error(&error);
	_exit(1);
}

static bool launch(Runner *runner, LocalJob *job, Error *error)
{
	int ends[2];
	pid_t parent = getpid();
	if (pipe2(ends, O_CLOEXEC))
		return error_set(error, "cannot start %s: %s", job->trial->id, strerror(errno));
	if (!(job->id = fork()))
		attend(runner, job, parent);
	bool started = job->id > 0 || error_set(error, "cannot start %s: %s", job->trial->id, strerror(errno));
	close(ends[1]);
	job->pipe = ends[0];
	if (!started)
		close(ends[0]);
	return started;
}

static bool start(void *state, Backlog *backlog, Error *error)
{
	Local *local = state;
	Runner *runner = backlog->runner;
	if (!local->jobs)
		open_places(local, runner);
	for (size_t place = 0; place < runner->most_cpus && !*local->failure.message; place++) {
		LocalJob *job = &local->jobs[place];
		if (job->trial)
			continue;
		const PlannedTrial *trial = next_for(local, backlog, place);
		size_t cores = !trial || backlog_item(backlog, trial)->is_replay
		                   ? 1
		                   : (size_t)plan_cores(&runner->plan, trial->config, trial->target);
		if (!trial || local->busy_cpus + cores > runner->most_cpus || !has_room(local, backlog) ||
		    !take_cpus(local, runner, job, cores))
			break;
		job->trial = trial;
		if (!launch(runner, job, error)) {
			release_cpus(local, runner, job);
			return false;
		}
		++*turns_of(local, runner, trial->config, place);
		backlog_move(backlog, trial, STAGE_OUT);
	}
	return true;
}

/* Returns its wait status. */
static int reap(Local *local, const Runner *runner, LocalJob *job)
{
	int status = 0;
	while (waitpid(job->id, &status, 0) < 0 && errno == EINTR)
		continue;
	close(job->pipe);
	release_cpus(local, runner, job);
	return status;
}

static bool take_back(Local *local, Backlog *backlog, LocalJob *job, Error *error)
{
	enum { MOST_ATTEMPTS = 3 };
	Runner *runner = backlog->runner;
	const PlannedTrial *trial = job->trial;
	int status = reap(local, runner, job);
	if (!ledger_refresh(&runner->ledger, error))
		return false;
	Arena arena = {0};
	local->largest_trial_bytes =
	    fmax(local->largest_trial_bytes,
	         tree_bytes(trial_folder(&arena, runner, trial)) +
	             tree_bytes(arena_printf(&arena, "%s/%s" LOG_SUFFIX, runner->output, trial->id)));
	arena_free(&arena);
	if (!status && backlog_settle(backlog, trial, true))
		return true;
	backlog_move(backlog, trial, STAGE_WAITING);
	const char *halt = runner->ledger.manifest.halt;
	if (WIFEXITED(status) && WEXITSTATUS(status))
		error_set(&local->failure, "%s", halt ? halt : "the run is stopped");
	else if (lock_is_held(runner->ledger.locks, (Lock){LOCK_TRIAL, trial->id}))
		error_set(&local->failure, "another runner is at work on %s", trial->id);
	else if (backlog_item(backlog, trial)->attempts >= MOST_ATTEMPTS)
		error_set(&local->failure, "the process that attends %s was ended %d times; is the machine short of memory?",
		          trial->id, MOST_ATTEMPTS);
	return true;
}

/* After a failure, trials that have done much work may finish. Those that began with the one that failed lose little.
 */
static bool has_long_job(const Local *local, const Runner *runner)
{
	enum { LONG_S = 120 };
	EACH (job, local->jobs, runner->most_cpus) {
		const RunTrial *record = job->trial ? ledger_trial(&runner->ledger, job->trial->id) : NULL;
		if (record && (double)time(NULL) > record->start_unix_s + fmin(LONG_S, runner->plan.duration_s / 2))
			return true;
	}
	return false;
}

static bool poll_jobs(void *state, Backlog *backlog, Error *error)
{
	Local *local = state;
	const Runner *runner = backlog->runner;
	struct pollfd *watched = NEW(struct pollfd, runner->most_cpus);
	for (size_t place = 0; place < runner->most_cpus; place++)
		watched[place] = (struct pollfd){local->jobs[place].trial ? local->jobs[place].pipe : -1, POLLIN, 0};
	poll(watched, runner->most_cpus, TICK_MS);
	bool done = true;
	for (size_t place = 0; place < runner->most_cpus && done; place++)
		done = !watched[place].revents || !local->jobs[place].trial ||
		       take_back(local, backlog, &local->jobs[place], error);
	free(watched);
	if (!done || !*local->failure.message)
		return done;
	if (!has_long_job(local, runner))
		return error_set(error, "%s", local->failure.message);
	if (!local->has_warned)
		say("warning: no further trial is launched, and those under way finish: %s", local->failure.message);
	return local->has_warned = true;
}

static bool end(void *state, Backlog *backlog, bool cancels, Error *error)
{
	(void)cancels, (void)error;
	Local *local = state;
	const Runner *runner = backlog->runner;
	EACH (job, local->jobs, runner->most_cpus)
		if (job->trial)
			kill(job->id, SIGTERM);
	EACH (job, local->jobs, runner->most_cpus)
		if (job->trial)
			reap(local, runner, job);
	return true;
}

const Executor local_executor = {"local", sizeof(Local), false, start, poll_jobs, end};
