/* fuzzstat run PLAN */
#include "cli/commands.h"
#include "cli/detach.h"
#include "core/base/shell.h"
#include "core/present/run_words.h"
#include "exporters/atomic_file.h"
#include "runner/launch/invocation.h"
#include "runner/launch/prepare.h"
#include "runner/launch/work.h"
#include "runner/plan/examples.h"
#include "tui/terminal/terminal.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

static bool suits_run(const Options *options, long *only, Error *error)
{
	static const OptionId foreign[] = {OPTION_STUDY, OPTION_KEEP_GOING, OPTION_WATCH};
	const char *example = options->value[OPTION_EXAMPLE], *number = options->value[OPTION_ONLY];
	EACH (id, foreign, COUNT_OF(foreign))
		if (options->value[*id])
			return error_set(error, "--%s has no meaning for run; see fuzzstat --help", option_specs[*id].name);
	if (options->settings->entries.count)
		return error_set(
		    error, "--%s has no meaning for run: the plan says how to run, and `fuzzstat OUTPUT` takes the settings",
		    setting_specs[options->settings->entries.at->id].name);
	if (example && (options->operands.count || number || options->value[OPTION_DRY_RUN]))
		return error_set(error, "--example prints a plan, and takes nothing else; save it with `> plan.ini`");
	if (!example && options->operands.count != 1)
		return error_set(error,
		                 "run takes one plan file; `fuzzstat run --example afl > plan.ini` writes one to start from");
	char *end = NULL;
	*only = number ? strtol(number, &end, 10) : 0;
	return options_suit(options, "run", error) &&
	       (!number || (*only >= 1 && !*end) ||
	        error_set(error, "--only cannot be '%s': use a trial's number in the schedule, from 1", number));
}

static bool is_to_run(const Runner *runner, const PlannedTrial *trial)
{
	const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
	return (!record || record->state == RUN_RUNNING) && (!runner->only || trial == runner->only);
}

static const char *forecast(Runner *runner)
{
	Arena *arena = &runner->arena;
	size_t count = 0, cpus = runner->cpus.count;
	VEC_EACH (trial, runner->schedule)
		count += is_to_run(runner, trial);
	double length_s = schedule_length_s(ARENA_NEW(arena, double, cpus), cpus, count, runner->plan.duration_s);
	time_t end = time(NULL) + (time_t)ceil(length_s);
	char date[64];
	strftime(date, sizeof date, "%a %Y-%m-%d %H:%M %Z", localtime_r(&end, &(struct tm){0}));
	cpus = MIN(cpus, MAX(count, 1));
	return arena_printf(
	    arena, "%zu of %zu trial%s to run, %s each, on %zu CPU%s: %s. That takes %s, and is finished by %s%s.", count,
	    runner->schedule.count, plural(runner->schedule.count), number_duration(arena, runner->plan.duration_s), cpus,
	    plural(cpus), words_cpu_hours(arena, (double)count * runner->plan.duration_s), number_duration(arena, length_s),
	    date, runner->plan.batch ? ", or sooner once it is decided" : "");
}

static bool print_schedule(Runner *runner, Error *error)
{
	Buffer out = {0};
	VEC_EACH (trial, runner->schedule) {
		if (!is_to_run(runner, trial))
			continue;
		Arena arena = {0};
		Invocation invocation = invocation_of(&arena, &runner->plan, runner->output, trial);
		invocation_adapt(&arena, &invocation);
		buffer_printf(&out, "%s  # %zu: %s\n", invocation_words(&arena, &invocation),
		              (size_t)(trial - runner->schedule.at) + 1, trial->id);
		arena_free(&arena);
	}
	buffer_printf(&out, "# %s\n", forecast(runner));
	bool written = file_replace("-", span_of_buffer(&out), error);
	buffer_free(&out);
	return written;
}

/* A closed pipe at the end of a day's run is no failure. */
static void print_outcome(Runner *runner)
{
	Arena *arena = &runner->arena;
	if (!ledger_read(&runner->ledger, NULL))
		return;
	const char *words =
	    arena_printf(arena, "%s\nThe result: fuzzstat %s\n", words_run_outcome(arena, &runner->ledger.manifest),
	                 shell_word(arena, runner->shown_output));
	file_replace("-", span_of(words), NULL);
}

static bool launch(Runner *runner, const Options *options, int home, Error *error)
{
	if (!runner_claim(runner, error))
		return false;
	const RunTrial *record = runner->only ? ledger_trial(&runner->ledger, runner->only->id) : NULL;
	if (record && record->state == RUN_RUNNING)
		return error_set(error, "another runner is at work on %s", runner->only->id);
	bool any = false;
	VEC_EACH (trial, runner->schedule)
		any |= is_to_run(runner, trial);
	if (any)
		say("%s", forecast(runner));
	else if (record)
		say("note: %s %s", runner->only->id,
		    record->state == RUN_SPARED ? "is spared, since its comparison is decided" : "has run already");
	Detached outcome = any && !runner->only && terminal_is_usable() ? run_detached(runner, options, home, error)
	                   : runner_work(runner, error)                 ? DETACHED_DONE
	                                                                : DETACHED_FAILED;
	if (outcome == DETACHED_DONE && !runner->only)
		print_outcome(runner);
	return outcome != DETACHED_FAILED;
}

ExitStatus run_plan(Options *options, Error *error)
{
	long only = 0;
	if (!suits_run(options, &only, error))
		return STATUS_TROUBLE;
	const char *example = options->value[OPTION_EXAMPLE];
	if (example)
		return (example_plan(example) ? file_replace("-", span_of(example_plan(example)), error)
		                              : error_set(error, "--example cannot be '%s': use afl or libfuzzer", example))
		           ? STATUS_DONE
		           : STATUS_TROUBLE;
	Runner runner;
	NoticeList notices = {0};
	int home = open(".", O_PATH | O_CLOEXEC),
	    jobs = options->value[OPTION_JOBS] ? (int)MIN(strtol(options->value[OPTION_JOBS], NULL, 10), INT32_MAX) : 0;
	bool done = runner_prepare(&runner, options->operands.at[0], jobs, only, &notices, error);
	VEC_EACH (notice, notices)
		say("warning: %s", notice->text);
	done = done && notices_permit(notices, options->tolerance, error) &&
	       (options->value[OPTION_DRY_RUN] ? print_schedule(&runner, error) : launch(&runner, options, home, error));
	runner_free(&runner);
	if (home >= 0)
		close(home);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
