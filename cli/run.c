/* fuzzstat run PLAN */
#include "cli/commands.h"
#include "cli/detach.h"
#include "cli/forecast.h"
#include "core/base/shell.h"
#include "core/present/run_words.h"
#include "exporters/atomic_file.h"
#include "runner/executors/executor.h"
#include "runner/launch/prepare.h"
#include "runner/launch/work.h"
#include "runner/plan/examples.h"
#include "runner/trial/results.h"
#include "tui/terminal/terminal.h"

#include <fcntl.h>
#include <unistd.h>

static bool suits_run(const Options *options, Error *error)
{
	const char *example = options->value[OPTION_EXAMPLE], *number = options->value[OPTION_ONLY];
	if (example &&
	    (options->operands.count || number || options->value[OPTION_DRY_RUN] || options->value[OPTION_CANCEL]))
		return error_set(error, "--example prints a plan, and takes nothing else; save it with `> plan.ini`");
	if (!example && options->operands.count != 1)
		return error_set(error,
		                 "run takes one plan file; `fuzzstat run --example afl > plan.ini` writes one to start from");
	if (options->value[OPTION_CANCEL] && (number || options->value[OPTION_DRY_RUN] || options->value[OPTION_JOBS]))
		return error_set(error, "--cancel ends all trials of a plan, and takes nothing else");
	return !options->value[OPTION_PILOT] || options->value[OPTION_DRY_RUN] ||
	       error_set(error, "--pilot tells what a plan would find, before it runs; add --dry-run");
}

/* A closed pipe at the end of a day's run is no failure. */
static void print_outcome(Runner *runner)
{
	Arena *arena = &runner->arena;

	const char *words =
	    arena_printf(arena, "%s\nThe result: fuzzstat %s\n", words_run_outcome(arena, &runner->ledger.manifest),
	                 shell_word(arena, runner->shown_output));
	file_replace("-", span_of(words), NULL);
}

static bool say_warnings(NoticeList notices, const Options *options, Error *error)
{
	VEC_EACH (notice, notices)
		say("warning: %s", notice->text);
	return notices_permit(notices, options->tolerance, error);
}

static void say_why_idle(const Runner *runner)
{
	const RunTrial *record = ledger_trial(&runner->ledger, runner->only->id);
	say("note: %s %s", runner->only->id,
	    !record                       ? "is not run, since the run has failed"
	    : record->state == RUN_SPARED ? "is spared, since its comparison is decided"
	                                  : "has run already");
}

static bool launch(Runner *runner, const Options *options, int home, Error *error)
{
	NoticeList notices = {0};
	if (!runner->only && backlog_new(runner).counts[STAGE_WAITING] &&
	    (!replays_check(runner, &notices, error) || !say_warnings(notices, options, error)))
		return false;
	if (!runner_claim(runner, error))
		return false;
	Backlog backlog = backlog_new(runner);
	bool any = backlog.counts[STAGE_WAITING];
	if (runner->only && (!any || runner->ledger.manifest.halt)) {
		say_why_idle(runner);
		return true;
	}
	if (any)
		say("%s", forecast_words(&runner->arena, &backlog));
	Detached outcome = any && !runner->only && terminal_is_usable() ? run_detached(runner, options, home, error)
	                   : runner_work(runner, error)                 ? DETACHED_DONE
	                                                                : DETACHED_FAILED;
	if (outcome != DETACHED_DONE || runner->only)
		return outcome != DETACHED_FAILED;
	if (!ledger_read(&runner->ledger, error) || !runner_has_results(runner, error))
		return false;
	print_outcome(runner);
	return true;
}

static bool cancel(Runner *runner, Error *error)
{
	if (!runner_cancel(runner, error))
		return false;
	say("nothing is running in %s; `fuzzstat run` goes on with it", runner->shown_output);
	return true;
}

/* Before the runner enters the plan's folder. */
static bool open_pilot(Dataset *pilot, const Options *options, Error *error)
{
	Options own = *options;
	own.operands = (NameList){&own.value[OPTION_PILOT], 1, 1};
	return !options->value[OPTION_PILOT] || dataset_open(pilot, &own, (ReadOptions){0}, error);
}

ExitStatus run_plan(Options *options, Error *error)
{

	if (!suits_run(options, error))
		return STATUS_TROUBLE;
	const char *example = options->value[OPTION_EXAMPLE];
	if (example)
		return (example_plan(example) ? file_replace("-", span_of(example_plan(example)), error)
		                              : error_set(error, "--example cannot be '%s': use afl or libfuzzer", example))
		           ? STATUS_DONE
		           : STATUS_TROUBLE;
	Dataset pilot = {0};
	if (!open_pilot(&pilot, options, error)) {
		dataset_close(&pilot);
		return STATUS_TROUBLE;
	}
	Runner runner;
	NoticeList notices = {0};
	int home = open(".", O_PATH | O_CLOEXEC);
	RunRequest request = {options_given_jobs(options), options->value[OPTION_ONLY],
	                      options->value[OPTION_TRUST_COMMAND]};
	bool done = runner_open(&runner, options->operands.at[0], request, error);
	if (options->value[OPTION_CANCEL])
		done = done && cancel(&runner, error);
	else
		done = done && runner_prepare(&runner, &notices, error) && forecast_has_hope(&runner, error) &&
		       say_warnings(notices, options, error) &&
		       (options->value[OPTION_DRY_RUN] ? forecast_print(&runner, pilot.analysis, error)
		                                       : launch(&runner, options, home, error));
	runner_free(&runner);
	dataset_close(&pilot);
	if (home >= 0)
		close(home);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
