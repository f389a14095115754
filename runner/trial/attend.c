#include "runner/trial/attend.h"

#include "exporters/atomic_file.h"
#include "importers/source/locks.h"
#include "runner/files/tree.h"
#include "runner/process/port.h"
#include "runner/process/scratch.h"
#include "runner/process/strays.h"
#include "runner/replay/finds.h"
#include "runner/trial/fuzzing.h"
#include "runner/trial/named_files.h"
#include "runner/trial/own_files.h"
#include "runner/trial/results.h"
#include "runner/trial/watch.h"
#include "workspace/say.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static bool end_leftovers(Arena *arena, Runner *runner, const PlannedTrial *trial, const char *out, Error *error)
{
	Recipe recipe = runner_recipe(arena, runner, trial);
	const char *const names[] = {recipe.image, recipe.replay_image};
	EACH (name, names, COUNT_OF(names)) {
		const Image *image = *name ? runner_image(runner, *name, error) : NULL;
		if (*name && (!image || !containers_end(image, out, error)))
			return false;
	}
	return strays_end(arena_printf(arena, TRIAL_MARK "=%s", out), GRACE_S) ||
	       error_set(error, "a process of the earlier trial %s cannot be ended; end it, and run this again", trial->id);
}

static bool move_aside(const char *from, const char *to, Error *error)
{
	return access(from, F_OK) || !rename(from, to) ||
	       error_set(error, "cannot set %s aside: %s", from, strerror(errno));
}

/* Its folder, its notes, and the files beside them that begin with its name. */
static bool move_files(Arena *arena, const char *out, const char *aside, Error *error)
{
	Buffer pattern = {0};
	for (const char *at = out; *at; at++)
		buffer_printf(&pattern, "\\%c", *at);
	glob_t beside = {0};
	glob(arena_printf(arena, "%s.*", buffer_finish(&pattern, arena)), 0, NULL, &beside);
	bool done = make_folders(path_folder(arena, aside), error) && move_aside(out, aside, error) &&
	            move_aside(notes_folder(arena, out), notes_folder(arena, aside), error);
	EACH (path, beside.gl_pathv, beside.gl_pathc)
		done = done && move_aside(*path, arena_printf(arena, "%s%s", aside, *path + strlen(out)), error);
	globfree(&beside);
	return done;
}

bool trial_set_aside(Runner *runner, const PlannedTrial *trial, Error *error)
{
	Arena arena = {0};
	const char *out = trial_folder(&arena, runner, trial), *aside = NULL;
	for (int attempt = 1; !aside || !access(aside, F_OK) || !access(arena_printf(&arena, "%s" LOG_SUFFIX, aside), F_OK);
	     attempt++)
		aside = arena_printf(&arena, "%s/" ASIDE_FOLDER "/%s-%d", runner->output, trial->id, attempt);
	bool done = end_leftovers(&arena, runner, trial, out, error) && move_files(&arena, out, aside, error);
	if (done)
		ledger_put(&runner->ledger,
		           run_trial_new(trial->config->name, trial->target->name, trial->number, RUN_WITHDRAWN));
	arena_free(&arena);
	return done;
}

/* The output keeps one copy for the replays, and the trial gets one that it may change. */
static bool copy_seeds(Arena *arena, Seat *seat, Error *error)
{
	const Recipe *recipe = &seat->recipe;
	const char *hash = recipe->seeds ? fact_named(recipe->target->hashes, recipe->seeds) : NULL;
	hash = hash || !recipe->seeds ? hash : fact_named(recipe->config->hashes, recipe->seeds);
	if (!hash)
		return true;
	const char *seeds = with_home(arena, recipe->seeds), *store = seeds_store(arena, seat->runner->output, hash),
	           *notes = notes_folder(arena, seat->out), *staged = arena_printf(arena, "%s/staged", notes);
	if (access(store, F_OK)) {
		if (!tree_copy(seeds, staged, error) || !make_folders(path_folder(arena, store), error))
			return false;
		rename(staged, store); /* unless another trial was quicker */
		remove_tree(staged);
	}
	return tree_copy(store, seat->seeds = arena_printf(arena, "%s/seeds", notes), error);
}

static bool fuzz_in_seat(Arena *arena, Runner *runner, Seat *seat, RunTrial *record, LastWords *last, Error *error)
{
	Port port = commands_use(arena, recipe_commands(arena, &seat->recipe), "port") ? port_take() : (Port){0, -1};
	Scratch *scratch = scratch_new(error);
	seat->port = port.number;
	bool done = scratch && (seat->temporary = scratch_folder(arena, scratch, error)) &&
	            (seat->scratch = scratch_folder(arena, scratch, error)) &&
	            (!seat->recipe.image || (seat->image = runner_image(runner, seat->recipe.image, error))) &&
	            make_folders(seat->out, error) && make_folders(notes_folder(arena, seat->out), error) &&
	            copy_seeds(arena, seat, error) && trial_fuzz(arena, seat, record, last, error);
	scratch_free(scratch);
	if (port.claim >= 0)
		close(port.claim);
	return done;
}

static bool explain_death(Arena *arena, const Seat *seat, const RunTrial *record, LastWords last, Error *error)
{
	error_set(error, "%s ended at its start, after %s with %s:", seat->trial->id, number_duration(arena, record->ran_s),
	          record->ending ? record->ending : "status 0");
	error_add_line(error, "  $ %.400s", last.command);
	size_t first = last.lines.count;
	for (size_t bytes = 0; first && (bytes += strlen(last.lines.at[first - 1]) + 3) < 700;)
		first--;
	for (; first < last.lines.count; first++)
		error_add_line(error, "  %s", last.lines.at[first]);
	error_add_line(
	    error, "the run is stopped, since %s does not start on %s%s; mend that, and run the same command again",
	    seat->trial->config->name, seat->trial->target->name, last.lines.count ? "" : ", and it printed nothing");
	return false;
}

/* The record comes first, so that no fuzzer can be at work without one. `is_due` is false where it has run or is
 * spared. */
static bool record_start(Runner *runner, const Seat *seat, RunTrial record, bool *is_due, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!ledger_begin(ledger, error))
		return false;
	const RunTrial *earlier = ledger_trial(ledger, seat->trial->id);
	*is_due = !runner->request.only_replays && (!earlier || earlier->state == RUN_RUNNING);
	if (!*is_due)
		return ledger_commit(ledger, error);
	ledger->manifest.restarts += earlier != NULL;
	ledger->is_changed = earlier || ledger->manifest.pause;
	ledger->manifest.pause = NULL;
	if ((earlier || !access(seat->out, F_OK)) && !trial_set_aside(runner, seat->trial, error)) {
		ledger_abandon(ledger);
		return false;
	}
	ledger_put(ledger, record);
	return ledger_commit(ledger, error);
}

static bool record_end(Runner *runner, const PlannedTrial *trial, const RunTrial *record, bool failed, Error *error)
{
	Ledger *ledger = &runner->ledger;
	if (!ledger_begin(ledger, error))
		return false;
	bool is_interrupted = record->state == RUN_RUNNING && !failed, done = true;
	ledger->manifest.restarts += is_interrupted;
	ledger->is_changed = is_interrupted;
	if (failed || is_interrupted)
		done = trial_set_aside(runner, trial, error);
	else
		ledger_put(ledger, *record);
	return ledger_commit(ledger, error) && done;
}

static bool fuzz(Arena *arena, Runner *runner, Seat *seat, Error *error)
{
	const PlannedTrial *trial = seat->trial;
	RunTrial record = run_trial_new(trial->config->name, trial->target->name, trial->number, RUN_RUNNING);
	record.seed = commands_use(arena, seat->recipe.fuzzers, "seed")
	                  ? trial_seed(runner->plan.seed, trial->target->name, trial->number)
	                  : NAN;
	record.machine = runner->machine.name;
	record.cpu = seat->cpus.at[0];
	record.start_unix_s = unix_clock_s();
	bool is_due = false;
	if (!record_start(runner, seat, record, &is_due, error))
		return false;
	if (!is_due)
		return true;
	LastWords last = {0};
	bool done =
	    named_files_unchanged(runner, &seat->recipe, error) && fuzz_in_seat(arena, runner, seat, &record, &last, error);
	bool has_ended = done && record.state != RUN_RUNNING,
	     is_early = last.command && record.ran_s < CLAMP(runner->plan.duration_s / 4, 1, 60);
	if (has_ended && (is_early || trial->number == 1) && !trial_has_values(seat->out, &record)) {
		if (is_early)
			done = explain_death(arena, seat, &record, last, error);
		else if (!record.ending)
			say("warning: fuzzstat can read no values from %s, in its folder or its log; does the command write to "
			    "{out}?",
			    trial->id);
	}
	return record_end(runner, trial, &record, !done, done ? error : NULL) && done;
}

/* Nobody else changes the record of a trial that has ended. */
static bool replay(Arena *arena, Runner *runner, const PlannedTrial *trial, int jobs, Error *error)
{
	const RunTrial *stored = ledger_trial(&runner->ledger, trial->id);
	if (!stored || runner->progress->cancelled || !trial_needs_replay(runner, trial, stored, false))
		return true;
	RunTrial record = *stored;
	const char **texts[] = {&record.config,
	                        &record.target,
	                        &record.machine,
	                        &record.ending,
	                        &record.log,
	                        &record.trouble,
	                        &record.replayed[REPLAY_COVERAGE],
	                        &record.replayed[REPLAY_SANITIZER]};
	EACH (text, texts, COUNT_OF(texts))
		**text = arena_string(arena, **text);
	trial_replay(arena, runner, trial, &record, jobs);
	return record_end(runner, trial, &record, false, error);
}

bool trial_attend(Runner *runner, const PlannedTrial *trial, CpuList cpus, Error *error)
{
	Lock lock = {LOCK_TRIAL, trial->id};
	if (!lock_try(runner->ledger.locks, lock, false))
		return true;
	Arena arena = {0};
	Seat seat = seat_new(&arena, runner, trial, cpus);

	bool done = fuzz(&arena, runner, &seat, error) && replay(&arena, runner, trial, (int)cpus.count, error);
	lock_release(runner->ledger.locks, lock);
	arena_free(&arena);
	return done;
}
