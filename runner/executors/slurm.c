/*
 * On a Slurm cluster: job arrays, whose tasks each run `fuzzstat run --only`. Slurm's queue says what is submitted, and
 * the ledger what is done, so nothing depends on this process.
 */
#include "core/base/shell.h"
#include "core/run/command.h"
#include "exporters/atomic_file.h"
#include "importers/source/locks.h"
#include "runner/executors/executor.h"
#include "runner/files/tree.h"
#include "workspace/say.h"

#include <poll.h>
#include <unistd.h>

/* In the output: for each array its script, the trials of its tasks, and what they print. */
#define FOLDER ".slurm"

enum { USUAL_ARRAY_SIZE = 1000, MOST_ATTEMPTS = 5, MOST_CANCELLED_AT_ONCE = 500 };

typedef struct SlurmTask {
	const char *job; /* as in 17_3 */
	const char *trial;
	const char *reason; /* why it waits; NULL unless it does */
} SlurmTask;

typedef VEC(SlurmTask) SlurmTasks;

typedef struct Slurm {
	double next_listing_s;
	bool knows_queue, is_unreachable;
} Slurm;

static const char *own_folder(Arena *arena, const Runner *runner)
{
	return arena_printf(arena, "%s/" FOLDER, runner->output);
}

/* The trials of the array with that script. */
static NameList trials_of(Arena *arena, Map *arrays, const char *script)
{
	NameList *trials = map_get(arrays, script);
	if (!trials) {
		Buffer text = {0};
		file_slurp(arena_printf(arena, "%s.trials", script), SIZE_MAX, &text);
		map_put(arrays, script, trials = ARENA_NEW(arena, NameList, 1));
		*trials = names_split(arena, buffer_finish(&text, arena), '\n');
	}
	return *trials;
}

/* Ours are known by the path of their script, whatever they are called. One that is only being cleaned up is over. */
static bool list_tasks(Arena *arena, const Runner *runner, SlurmTasks *tasks, Error *error)
{
	Answer answer;
	*tasks = (SlurmTasks){0};
	if (!process_ask(
	        arena,
	        (const char *[]){"squeue", "--me", "--all", "--noheader", "--array", "--format=%F|%K|%T|%r|%o", NULL},
	        &answer))
		return error_set(error, "squeue failed: %s", answer.complaint);
	Map arrays = {0};
	const char *prefix = arena_printf(arena, "%s/", own_folder(arena, runner));
	VEC_EACH (line, answer.lines) {
		Span script = span_of(*line), array, index, state, reason;
		if (!span_next(&script, '|', &array) || !span_next(&script, '|', &index) || !span_next(&script, '|', &state) ||
		    !span_next(&script, '|', &reason) || !span_starts(script, prefix) || span_is(state, "COMPLETING"))
			continue;
		NameList trials = trials_of(arena, &arrays, script.at);
		size_t place = strtoul(index.at, NULL, 10);
		if (place < trials.count)
			VEC_PUSH(arena, *tasks,
			         (SlurmTask){arena_printf(arena, "%.*s_%zu", (int)array.length, array.at, place), trials.at[place],
			                     span_is(state, "PENDING") ? arena_span(arena, reason.at, reason.length) : NULL});
	}
	map_free(&arrays);
	return true;
}

static bool cancel_jobs(Arena *arena, NameList jobs, Error *error)
{
	for (size_t first = 0; first < jobs.count; first += MOST_CANCELLED_AT_ONCE) {
		const char *words[MOST_CANCELLED_AT_ONCE + 3] = {"scancel", "--quiet"};
		memcpy(words + 2, jobs.at + first, MIN(jobs.count - first, MOST_CANCELLED_AT_ONCE) * sizeof *words);
		Answer answer;
		if (!process_ask(arena, words, &answer))
			return error_set(error, "scancel failed: %s", answer.complaint);
	}
	return true;
}

static size_t most_in_an_array(Arena *arena)
{
	static const char *const limits[] = {"MaxArraySize", "max_array_tasks"};
	Answer answer;
	size_t most = SIZE_MAX;
	process_ask(arena, (const char *[]){"scontrol", "show", "config", NULL}, &answer);
	VEC_EACH (line, answer.lines)
		EACH (limit, limits, COUNT_OF(limits)) {
			const char *at = strstr(*line, *limit), *sign = at ? strchr(at, '=') : NULL;
			most = sign ? MIN(most, strtoul(sign + 1, NULL, 10)) : most;
		}
	return most == SIZE_MAX ? USUAL_ARRAY_SIZE : MAX(most, 1);
}

/* What one trial may take at most: all ask for the same, so that Slurm keeps their order. */
static void add_resources(Arena *arena, const Runner *runner, NameList *words)
{
	const Plan *plan = &runner->plan;
	double spare_s = 300;
	int cores = 1;
	VEC_EACH (config, plan->configs)
		VEC_EACH (target, plan->targets) {
			bool replays = fact_named(target->options, "coverage") || fact_named(target->options, "sanitizer"),
			     has_helpers =
			         plan_option(plan, config, target, "before") || plan_option(plan, config, target, "after");
			spare_s = fmax(spare_s, 300 + (replays ? fmax(1800, plan->duration_s / 4) : 0) + (has_helpers ? 1200 : 0));
			cores = MAX(cores, plan_cores(plan, config, target));
		}
	VEC_PUSH(arena, *words, arena_printf(arena, "--cpus-per-task=%d", cores));
	VEC_PUSH(arena, *words, arena_printf(arena, "--time=%.0f", ceil((plan->duration_s + spare_s) / 60)));
}

/* The user's words come after those that they may replace, and before those that they may not. */
static NameList sbatch_words(Arena *arena, const Runner *runner, const char *script, size_t count)
{
	NameList words = names_split(arena, "sbatch --job-name=fuzzstat --ntasks=1 --requeue --open-mode=append ", ' '),
	         given = {0};
	Buffer log = {0};
	for (const char *at = own_folder(arena, runner); *at; at++)
		buffer_printf(&log, *at == '%' ? "%%%c" : "%c", *at);
	VEC_PUSH(arena, words, arena_printf(arena, "--output=%s/%%A_%%a" LOG_SUFFIX, buffer_finish(&log, arena)));
	add_resources(arena, runner, &words);
	const char *text = fact_named(runner->plan.options, "sbatch");
	command_split(arena, text ? text : "", &given, NULL);
	VEC_EACH (word, given)
		VEC_PUSH(arena, words, with_home(arena, *word));
	VEC_PUSH(arena, words,
	         arena_printf(arena, "--array=0-%zu%s", count - 1,
	                      runner->request.jobs ? arena_printf(arena, "%%%d", runner->request.jobs) : ""));
	VEC_PUSH(arena, words, "--parsable");
	VEC_PUSH(arena, words, script);
	return words;
}

/* No name of the user's is in it unquoted, and a trial's is only ever in a variable. */
static const char *script_text(Arena *arena, const Runner *runner, const char *script)
{
	return arena_printf(
	    arena, "#!/bin/sh\ntrial=$(sed -n \"$((SLURM_ARRAY_TASK_ID + 1))p\" %s)\nexec %s run --only=\"$trial\" %s\n",
	    shell_word(arena, arena_printf(arena, "%s.trials", script)),
	    shell_word(arena, path_absolute(arena, "/proc/self/exe")),
	    shell_word(arena, arena_printf(arena, "%s/%s", runner->folder, path_base(runner->plan_path))));
}

/* The first from `number` on that is not there yet. */
static const char *new_script(Arena *arena, const Runner *runner, int *number)
{
	const char *script;
	do
		script = arena_printf(arena, "%s/%d.sh", own_folder(arena, runner), ++*number);
	while (!access(script, F_OK));
	return script;
}

static bool submit(Arena *arena, const Runner *runner, NameList trials, int *number, Error *error)
{
	const char *script = new_script(arena, runner, number);
	NameList words = sbatch_words(arena, runner, script, trials.count);
	VEC_PUSH(arena, words, NULL);
	Answer answer;
	if (!make_folders(own_folder(arena, runner), error) ||
	    !file_replace(arena_printf(arena, "%s.trials", script),
	                  span_of(arena_printf(arena, "%s\n", names_join(arena, trials, "\n"))), error) ||
	    !file_replace(script, span_of(script_text(arena, runner, script)), error))
		return false;
	if (!process_ask(arena, words.at, &answer) || !answer.lines.count)
		return error_set(error, "sbatch refused %zu trial%s: %s", trials.count, plural(trials.count), answer.complaint);
	say("submitted %zu trial%s as the Slurm job %s", trials.count, plural(trials.count), answer.lines.at[0]);
	return true;
}

/* Up to `most` of those that wait, which are then out. */
static NameList take_waiting(Arena *arena, Backlog *backlog, size_t most)
{
	NameList trials = {0};
	for (const PlannedTrial *trial; trials.count < most && (trial = backlog_next(backlog));) {
		VEC_PUSH(arena, trials, trial->id);
		backlog_move(backlog, trial, STAGE_OUT);
	}
	return trials;
}

static Map tasks_by_trial(SlurmTasks tasks)
{
	Map map = {0};
	VEC_EACH (task, tasks)
		map_put(&map, task->trial, task);
	return map;
}

/* A job may go on after Slurm has given up its node. */
static bool is_attended(const Runner *runner, const PlannedTrial *trial)
{
	return ledger_trial(&runner->ledger, trial->id) &&
	       lock_is_held(runner->ledger.locks, (Lock){LOCK_TRIAL, trial->id});
}

static bool adopt_queue(Arena *arena, Backlog *backlog, Error *error)
{
	Runner *runner = backlog->runner;
	SlurmTasks tasks;
	if (!list_tasks(arena, runner, &tasks, error) || !ledger_read(&runner->ledger, error))
		return false;
	Map queued = tasks_by_trial(tasks);
	VEC_EACH (trial, runner->schedule)
		if (backlog_item(backlog, trial)->stage == STAGE_WAITING &&
		    (map_get(&queued, trial->id) || is_attended(runner, trial)))
			backlog_move(backlog, trial, STAGE_OUT);
	map_free(&queued);
	if (backlog->counts[STAGE_OUT])
		say("%zu trial%s submitted already", backlog->counts[STAGE_OUT],
		    backlog->counts[STAGE_OUT] == 1 ? " is" : "s are");
	return true;
}

static bool start(void *state, Backlog *backlog, Error *error)
{
	Slurm *slurm = state;
	Arena arena = {0};
	if (strpbrk(backlog->runner->output, "\\\n"))
		return error_set(error, "Slurm cannot write to a path with a backslash or a line end; name another output");
	bool done = slurm->knows_queue || (slurm->knows_queue = adopt_queue(&arena, backlog, error));
	size_t most = done && backlog_next(backlog) ? most_in_an_array(&arena) : 0;
	int number = 0;
	for (NameList trials; done && (trials = take_waiting(&arena, backlog, most)).count;)
		done = submit(&arena, backlog->runner, trials, &number, error);
	arena_free(&arena);
	return done;
}

/* For a trial that is out and not done. Its task is NULL where the queue has none. */
static bool follow(Arena *arena, Backlog *backlog, const PlannedTrial *trial, const SlurmTask *task, NameList *needless,
                   Error *error)
{
	const Runner *runner = backlog->runner;
	const char *reason = task && task->reason ? task->reason : "";
	if (task && text_among(reason, "PartitionTimeLimit PartitionConfig PartitionNodeLimit BadConstraints "
	                               "QOSMaxWallDurationPerJobLimit AssocMaxWallDurationPerJobLimit"))
		return error_set(error,
		                 "Slurm will never start the job %s, for the reason %s; `fuzzstat run --cancel` withdraws it, "
		                 "and `sbatch = --time=…` or `--partition=…` in the plan may help",
		                 task->job, reason);
	/* Slurm holds a job that it could not launch until somebody releases it. */
	bool is_stuck = task && strstr(reason, "requeued held");
	if (is_stuck)
		VEC_PUSH(arena, *needless, task->job);
	if ((task && !is_stuck) || is_attended(runner, trial) || backlog_settle(backlog, trial, true))
		return true;
	if (backlog_item(backlog, trial)->attempts >= MOST_ATTEMPTS)
		return error_set(error, "the job of %s ended %d times before its trial did; what it printed is in %s/" FOLDER,
		                 trial->id, MOST_ATTEMPTS, runner->shown_output);
	say("note: the job of %s ended before its trial did, so it is submitted anew", trial->id);
	backlog_move(backlog, trial, STAGE_WAITING);
	return true;
}

/* The queue is asked first, so that a job that has left it has said all that it will. */
static bool poll_jobs(void *state, Backlog *backlog, Error *error)
{
	Slurm *slurm = state;
	Runner *runner = backlog->runner;
	poll(NULL, 0, (int)CLAMP(runner->plan.duration_s * 20, 250, 2000));
	Arena arena = {0};
	SlurmTasks tasks = {0};
	Error cause;
	bool is_due = process_clock_s() >= slurm->next_listing_s,
	     is_listed = is_due && list_tasks(&arena, runner, &tasks, &cause);
	if (is_due) {
		slurm->next_listing_s = process_clock_s() + CLAMP(runner->plan.duration_s / 20, 1, 60);
		if (!is_listed && !slurm->is_unreachable)
			say("warning: %s; it is asked again", cause.message);
		slurm->is_unreachable = !is_listed;
	}
	bool done = ledger_refresh(&runner->ledger, error) &&
	            (!runner->ledger.manifest.halt || error_set(error, "%s", runner->ledger.manifest.halt));
	Map queued = tasks_by_trial(tasks);
	NameList needless = {0};
	VEC_EACH (trial, runner->schedule) {
		const SlurmTask *task = map_get(&queued, trial->id);
		if (done && backlog_item(backlog, trial)->stage == STAGE_OUT && !backlog_settle(backlog, trial, false) &&
		    is_listed)
			done = follow(&arena, backlog, trial, task, &needless, error);
		if (task && task->reason && backlog_item(backlog, trial)->stage == STAGE_DONE)
			VEC_PUSH(&arena, needless, task->job);
	}
	cancel_jobs(&arena, needless, NULL);
	map_free(&queued);
	arena_free(&arena);
	return done;
}

/* Once all is done or the run has failed, the jobs that wait would do nothing. */
static bool end(void *state, Backlog *backlog, bool cancels, Error *error)
{
	(void)state;
	enum { MOST_WAITED_S = 40 };
	const Runner *runner = backlog->runner;
	bool is_over = backlog->counts[STAGE_DONE] == runner->schedule.count, done = true;
	double until_s = process_clock_s() + (cancels ? MOST_WAITED_S : is_over ? GRACE_S : 0);
	for (bool goes_on = cancels || is_over || runner->ledger.manifest.halt; goes_on;) {
		Arena arena = {0};
		SlurmTasks tasks;
		NameList jobs = {0};
		done = list_tasks(&arena, runner, &tasks, error);
		VEC_EACH (task, tasks)
			if (cancels || task->reason)
				VEC_PUSH(&arena, jobs, task->job);
		done = done && cancel_jobs(&arena, jobs, error);
		goes_on = done && tasks.count && process_clock_s() < until_s;
		arena_free(&arena);
		poll(NULL, 0, goes_on ? 300 : 0);
	}
	return done || !cancels;
}

static void show_submissions(Backlog *backlog, Buffer *out)
{
	Arena arena = {0};
	const Runner *runner = backlog->runner;
	const char *script = NULL;
	int number = 0;
	if (!access(own_folder(&arena, runner), F_OK))
		adopt_queue(&arena, backlog, NULL);
	size_t most = most_in_an_array(&arena);
	for (NameList trials; (trials = take_waiting(&arena, backlog, most)).count;) {
		NameList words = sbatch_words(&arena, runner, script = new_script(&arena, runner, &number), trials.count);
		VEC_EACH (word, words)
			buffer_printf(out, "%s ", shell_word(&arena, *word));
		buffer_printf(out, " # %s to %s\n", trials.at[0], VEC_LAST(trials));
	}
	NameList lines = names_split(&arena, script ? script_text(&arena, runner, script) : "", '\n');
	VEC_EACH (line, lines)
		buffer_printf(out, "#   %s\n", *line);
	arena_free(&arena);
}

const Executor slurm_executor = {"slurm", sizeof(Slurm), true, start, poll_jobs, end, show_submissions};
