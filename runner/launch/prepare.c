#include "runner/launch/prepare.h"

#include "core/base/shell.h"
#include "exporters/atomic_file.h"
#include "importers/format/secrets.h"
#include "importers/source/locks.h"
#include "runner/executors/executor.h"
#include "runner/files/tree.h"
#include "runner/launch/looks.h"
#include "runner/plan/amend.h"
#include "runner/plan/plan_lines.h"
#include "runner/plan/plan_read.h"
#include "runner/trial/attend.h"
#include "runner/trial/named_files.h"
#include "workspace/say.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void begin(Runner *runner, RunRequest request)
{
	/* A signal may still set it while the program exits. */
	static Progress progress;
	*runner = (Runner){.request = request, .ledger.locks = -1, .progress = &progress};
	runner->machine = machine_describe(&runner->arena);
}

static bool choose_only(Runner *runner, Error *error)
{
	const char *only = runner->request.only;
	char *end = NULL;
	size_t number = only && is_digit(*only) ? strtoul(only, &end, 10) : 0;
	VEC_EACH (trial, runner->schedule)
		if (end && !*end ? (size_t)(trial - runner->schedule.at) + 1 == number : text_equal(trial->id, only))
			runner->only = trial;
	return !only || runner->only ||
	       error_set(error, "--only cannot be '%s': the schedule has the trials 1 to %zu, which --dry-run lists", only,
	                 runner->schedule.count);
}

static bool enter_plan(Runner *runner, const char *text, Error *error)
{
	Arena *arena = &runner->arena;
	const char *folder = path_folder(arena, runner->plan_path);
	folder = !*folder && *runner->plan_path == '/' ? "/" : folder;
	if (!text || !plan_parse(arena, runner->plan_path, text, &runner->plan, error))
		return false;
	if (*folder && chdir(folder))
		return error_set(error, "cannot enter %s: %s", folder, strerror(errno));
	runner->folder = path_absolute(arena, ".");
	runner->schedule = plan_schedule(arena, &runner->plan);
	return choose_only(runner, error);
}

bool runner_open(Runner *runner, const char *plan_path, RunRequest request, Error *error)
{
	begin(runner, request);
	Arena *arena = &runner->arena;
	runner->plan_path = plan_path;
	if (!enter_plan(runner, plan_text_read(arena, plan_path, error), error))
		return false;
	const char *folder = path_folder(arena, plan_path), *output = with_home(arena, runner->plan.output);
	runner->shown_output = *output == '/' || !*folder ? output : arena_printf(arena, "%s/%s", folder, output);
	runner->ledger.output = runner->output = path_absolute(arena, output);
	runner->plan.path =
	    path_from(arena, runner->output, arena_printf(arena, "%s/%s", runner->folder, path_base(plan_path)));
	return ledger_read(&runner->ledger, error);
}

bool runner_open_output(Runner *runner, const char *output, RunRequest request, Error *error)
{
	begin(runner, request);
	Arena *arena = &runner->arena;
	runner->ledger.output = runner->output = path_absolute(arena, runner->shown_output = output);
	if (!ledger_read(&runner->ledger, error))
		return false;
	const Plan *stored = &runner->ledger.manifest.plan;
	if (!stored->path || !stored->text)
		return error_set(
		    error, "%s does not say which plan made it; add the command to that plan, and run `fuzzstat run` on it",
		    output);
	runner->plan_path = path_absolute(arena, arena_printf(arena, "%s/%s", runner->output, stored->path));
	const char *text = access(runner->plan_path, F_OK) ? arena_string(arena, stored->text)
	                                                   : plan_text_read(arena, runner->plan_path, error);
	if (!enter_plan(runner, text, error))
		return false;
	/* The trials are those that ran, whatever the plan has come to ask for. */
	runner->plan.duration_s = stored->duration_s;
	runner->plan.trials = stored->trials;
	runner->plan.cpus.count = 0;
	runner->schedule = plan_schedule(arena, &runner->plan);
	return true;
}

static bool is_ours_or_empty(const Runner *runner, Error *error)
{
	DIR *folder = runner->ledger.exists ? NULL : opendir(runner->output);
	if (!folder)
		return runner->ledger.exists || errno == ENOENT ||
		       error_set(error, "%s: cannot use the output %s: %s", runner->plan_path, runner->shown_output,
		                 strerror(errno));
	bool empty = true, ours = false;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		empty &= entry->d_name[0] == '.' || text_equal(entry->d_name, "lost+found");
		ours |= text_equal(entry->d_name, MANIFEST_NAME); /* another runner may just have begun */
	}
	closedir(folder);
	return empty || ours ||
	       error_set(error,
	                 "%s: the output %s holds files but no " MANIFEST_NAME
	                 ", so it is not fuzzstat's to write in; name a new folder",
	                 runner->plan_path, runner->shown_output);
}

/* Machines that each run a whole plan need other seeds, and those that share one by --only need the same. */
static double seed_for(Runner *runner, bool shares_schedule)
{
	if (runner->ledger.exists && (runner->ledger.manifest.trials.count || !known(runner->plan.seed)))
		return runner->ledger.manifest.plan.seed;
	return known_or(runner->plan.seed,
	                seed_from_text(shares_schedule
	                                   ? ""
	                                   : arena_printf(&runner->arena, "%s:%s", runner->machine.name, runner->output)));
}

static bool choose_cpus(Runner *runner, NoticeList *notices, Error *error)
{
	const Plan *plan = &runner->plan;
	bool is_here = !executor_of(runner)->outlives_runner;
	if (!cpus_choose(&runner->arena, plan, runner->plan_path, is_here ? runner->request.jobs : 0, &runner->cpus,
	                 &runner->most_cpus, notices, error))
		return false;
	size_t cores = 1;
	VEC_EACH (trial, runner->schedule)
		if (!runner->request.only_replays && (!runner->only || trial == runner->only))
			cores = MAX(cores, (size_t)plan_cores(plan, trial->config, trial->target));
	if (is_here && cores > runner->cpus.count)
		return error_set(error,
		                 "%s: a trial needs %zu CPUs, and fuzzstat may use %zu here; lower cores, or allow it more",
		                 runner->plan_path, cores, runner->cpus.count);
	runner->most_cpus = MAX(runner->most_cpus, cores);
	runner->machine.jobs = runner->only ? 1 : (int)(runner->most_cpus / cores);
	return true;
}

bool runner_prepare(Runner *runner, NoticeList *notices, Error *error)
{
	Plan *plan = &runner->plan;
	const Manifest *manifest = &runner->ledger.manifest;
	if (!is_ours_or_empty(runner, error) || !choose_cpus(runner, notices, error))
		return false;
	if (runner->request.only_replays)
		return true;
	/* Trials that an earlier release began without restarts go on so. */
	bool had_no_restarts = manifest->trials.count && manifest->plan.text &&
	                       !strcasestr(manifest->plan.text, "restart") && fact_named(manifest->plan.options, "restart");
	if (had_no_restarts && !fact_named(plan->options, "restart"))
		VEC_PUSH(&runner->arena, plan->options, (Fact){"restart", "no"});
	bool continues = named_files_examine(runner, error) && plan_continues(manifest, plan, runner->plan_path, error);
	plan->seed = seed_for(runner, runner->only);
	return continues;
}

static void record_machine(Runner *runner)
{
	Manifest *manifest = &runner->ledger.manifest;
	VEC_EACH (machine, manifest->machines)
		if (text_equal(machine->name, runner->machine.name)) {
			*machine = runner->machine;
			return;
		}
	VEC_PUSH(&runner->ledger.arena, manifest->machines, runner->machine);
	runner->ledger.is_changed = true;
}

bool runner_recover(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(ledger, trial->id);
		if (!record || record->state != RUN_RUNNING || (runner->only && trial != runner->only) ||
		    lock_is_held(ledger->locks, (Lock){LOCK_TRIAL, trial->id}))
			continue;
		say("note: %s was interrupted; it is set aside in %s/" ASIDE_FOLDER ", and runs anew", trial->id,
		    runner->shown_output);
		ledger->manifest.restarts++;
		ledger->is_changed = true;
		if (!trial_set_aside(runner, trial, error))
			return false;
	}
	return true;
}

/* A config that is added may need trials of the baseline that had been spared. */
static void recall_spared(Runner *runner)
{
	Ledger *ledger = &runner->ledger;
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(ledger, trial->id);
		if (record && record->state == RUN_SPARED && trial_is_needed(&ledger->manifest, &runner->plan, trial))
			ledger_put(ledger, run_trial_new(trial->config->name, trial->target->name, trial->number, RUN_WITHDRAWN));
	}
}

static bool take_output(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	bool is_alone = !runner->only && !executor_of(runner)->outlives_runner;
	if (!make_folders(runner->output, error))
		return false;
	if ((ledger->locks = locks_open(runner->output, true)) < 0 ||
	    !lock_try(ledger->locks, (Lock){LOCK_OUTPUT}, !is_alone) ||
	    (!runner->only && !lock_try(ledger->locks, (Lock){LOCK_RUNNER}, false)))
		return ledger->locks >= 0 && (errno == EAGAIN || errno == EACCES)
		           ? error_set(error, "another runner is at work in %s; `fuzzstat --watch %s` shows it",
		                       runner->shown_output, shell_word(&runner->arena, runner->shown_output))
		           : error_set(error, "cannot lock %s: %s", runner->shown_output, strerror(errno));
	/* The processes of a runner that was killed are ending their trials. */
	VEC_EACH (trial, runner->schedule)
		if (is_alone && lock_await(ledger->locks, (Lock){LOCK_TRIAL, trial->id}))
			lock_release(ledger->locks, (Lock){LOCK_TRIAL, trial->id});
	return true;
}

static void record_plan(Runner *runner)
{
	Manifest *manifest = &runner->ledger.manifest;
	manifest->plan = plan_without_secrets(&runner->arena, &runner->plan);
	manifest->version = PACKAGE_VERSION;
	manifest->pause = manifest->halt = NULL;
	manifest->rounds_looked_at = runner->only ? manifest->rounds_looked_at : 0;
	runner->ledger.is_changed = true;
	recall_spared(runner);
}

bool runner_claim(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!take_output(runner, error) || !ledger_begin(ledger, error))
		return false;
	if (runner->request.only_replays)
		return ledger_commit(ledger, error);
	runner->plan.seed = seed_for(runner, runner->only);
	if (!plan_continues(&ledger->manifest, &runner->plan, runner->plan_path, error) || !runner_recover(runner, error)) {
		ledger_abandon(ledger);
		return false;
	}
	if (!is_executors_job(runner) || !ledger->exists)
		record_plan(runner);
	if (!executor_of(runner)->outlives_runner)
		record_machine(runner);
	return ledger_commit(ledger, error);
}

void runner_free(Runner *runner)
{
	ledger_free(&runner->ledger);
	map_free(&runner->images);
	map_free(&runner->replay_marks);
	if (runner->ledger.locks >= 0)
		close(runner->ledger.locks);
	arena_free(&runner->arena);
}
