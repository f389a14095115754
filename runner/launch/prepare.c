#include "runner/launch/prepare.h"

#include "core/base/shell.h"
#include "exporters/atomic_file.h"
#include "importers/format/secrets.h"
#include "importers/source/locks.h"
#include "runner/launch/invocation.h"
#include "runner/launch/looks.h"
#include "runner/plan/amend.h"
#include "runner/plan/plan_lines.h"
#include "runner/plan/plan_read.h"
#include "runner/process/strays.h"
#include "workspace/say.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define ASIDE_FOLDER ".set-aside"

/* Without links, as far as it exists. */
static const char *absolute(Arena *arena, const char *path)
{
	char *real = realpath(*path ? path : ".", NULL);
	const char *whole = arena_string(arena, real), *folder = path_folder(arena, path), *name = path_base(path);
	free(real);
	if (whole || !*path)
		return whole ? whole : ".";
	folder = absolute(arena, *path == '/' && !*folder ? "/" : folder);
	return !*name || text_equal(name, ".") ? folder : arena_printf(arena, "%s/%s", folder[1] ? folder : "", name);
}

static bool settle_output(Runner *runner, Error *error)
{
	Arena *arena = &runner->arena;
	const char *folder = path_folder(arena, runner->plan_path), *output = runner->plan.output;
	runner->shown_output = *output == '/' || !*folder ? output : arena_printf(arena, "%s/%s", folder, output);
	if (*folder && chdir(folder))
		return error_set(error, "cannot enter %s: %s", folder, strerror(errno));
	runner->ledger.output = runner->output = absolute(arena, output);
	return ledger_read(&runner->ledger, error);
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

bool runner_prepare(Runner *runner, const char *plan_path, int jobs, long only, NoticeList *notices, Error *error)
{
	*runner = (Runner){.plan_path = plan_path, .ledger.locks = -1};
	Arena *arena = &runner->arena;
	Plan *plan = &runner->plan;
	const char *text = plan_text_read(arena, plan_path, error);
	runner->machine = machine_describe(arena);
	if (!text || !plan_parse(arena, plan_path, text, plan, error) || !settle_output(runner, error) ||
	    !is_ours_or_empty(runner, error) || !cpus_choose(arena, plan, plan_path, jobs, &runner->cpus, notices, error))
		return false;
	double written_seed = plan->seed;
	plan->seed = seed_for(runner, only);
	if (!plan_examine_files(arena, plan, plan_path, runner->output, error))
		return false;
	Plan as_written = *plan;
	as_written.seed = written_seed;
	if (!plan_continues(&runner->ledger.manifest, &as_written, plan_path, error))
		return false;
	runner->schedule = plan_schedule(arena, plan);
	if ((size_t)only > runner->schedule.count)
		return error_set(error, "--only cannot be %ld: the schedule has the trials 1 to %zu, which --dry-run lists",
		                 only, runner->schedule.count);
	runner->only = only ? &runner->schedule.at[only - 1] : NULL;
	runner->machine.jobs = only ? 1 : (int)runner->cpus.count;
	return true;
}

bool set_aside(Runner *runner, const char *id, Error *error)
{
	Arena *arena = &runner->ledger.arena;
	const char *out = arena_printf(arena, "%s/%s", runner->output, id), *aside = NULL;
	if (!strays_end(arena_printf(arena, TRIAL_MARK "=%s", out), GRACE_S))
		return error_set(error, "a process of the earlier trial %s cannot be ended; end it, and run this again", id);
	for (int attempt = 1; !aside || !access(aside, F_OK) || !access(arena_printf(arena, "%s.log", aside), F_OK);
	     attempt++)
		aside = arena_printf(arena, "%s/" ASIDE_FOLDER "/%s-%d", runner->output, id, attempt);
	static const char *const suffixes[] = {"", ".log"};
	EACH (suffix, suffixes, COUNT_OF(suffixes)) {
		const char *from = arena_printf(arena, "%s%s", out, *suffix);
		if (!access(from, F_OK) && (!make_folders(path_folder(arena, aside), error) ||
		                            rename(from, arena_printf(arena, "%s%s", aside, *suffix))))
			return error_set(error, "cannot set %s aside: %s", from, strerror(errno));
	}
	ledger_remove(&runner->ledger, id);
	return true;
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
}

/* A config that is added may need trials of the baseline that had been spared. */
static bool recover(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(ledger, trial->id);
		if (record && record->state == RUN_SPARED &&
		    trial_is_needed(&ledger->manifest, &runner->plan, trial->config->name, trial->target->name))
			ledger_remove(ledger, trial->id);
		else if (record && record->state == RUN_RUNNING && (!runner->only || trial == runner->only) &&
		         !lock_is_held(ledger->locks, (Lock){LOCK_TRIAL, trial->id})) {
			say("note: %s was interrupted; it is set aside in %s/" ASIDE_FOLDER ", and runs anew", trial->id,
			    runner->shown_output);
			ledger->manifest.restarts++;
			if (!set_aside(runner, trial->id, error))
				return false;
		}
	}
	return true;
}

bool runner_claim(Runner *runner, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!make_folders(runner->output, error))
		return false;
	if ((ledger->locks = locks_open(runner->output, true)) < 0 ||
	    !lock_try(ledger->locks, (Lock){LOCK_OUTPUT}, runner->only))
		return ledger->locks >= 0 && (errno == EAGAIN || errno == EACCES)
		           ? error_set(error, "another runner is at work in %s; `fuzzstat --watch %s` shows it",
		                       runner->shown_output, shell_word(&runner->arena, runner->shown_output))
		           : error_set(error, "cannot lock %s: %s", runner->shown_output, strerror(errno));
	if (!ledger_begin(ledger, error))
		return false;
	runner->plan.seed = seed_for(runner, runner->only);
	if (!plan_continues(&ledger->manifest, &runner->plan, runner->plan_path, error) || !recover(runner, error)) {
		ledger_abandon(ledger);
		return false;
	}
	ledger->manifest.plan = plan_without_secrets(&runner->arena, &runner->plan);
	ledger->manifest.version = PACKAGE_VERSION;
	ledger->manifest.pause = NULL;
	record_machine(runner);
	return ledger_commit(ledger, error);
}

void runner_free(Runner *runner)
{
	ledger_free(&runner->ledger);
	if (runner->ledger.locks >= 0)
		close(runner->ledger.locks);
	arena_free(&runner->arena);
}
