/* fuzzstat crashes -o FILE SOURCE... -- BINARY [ARGS] */
#include "cli/commands.h"
#include "cli/planned_replay.h"
#include "cli/replay_command.h"
#include "cli/ticker.h"
#include "runner/replay/crash_rows.h"
#include "runner/replay/triage.h"

enum { MOST_LISTED = 20 };

typedef struct CrashCounts {
	size_t bugs, outcomes[OUTCOME_COUNT];
	size_t dated, untimed, nameless;
	NameList failed, without_files, with_fewer;
} CrashCounts;

static void tally_trial(Arena *arena, CrashCounts *tally, const TriagedTrial *trial)
{
	if (trial->lacks_files)
		VEC_PUSH(arena, tally->without_files, trial->trial->id);
	else if ((double)trial->crashes.count < recorded_crashes(trial->trial))
		VEC_PUSH(arena, tally->with_fewer, trial->trial->id);
	VEC_EACH (crash, trial->crashes) {
		CrashOutcome outcome = crash_outcome(crash);
		tally->outcomes[outcome]++;
		tally->dated += crash_is_find(crash) && crash->saved.by_file_date;
		tally->untimed += crash_is_find(crash) && !known(crash->saved.time_s);
		tally->nameless += crash->reproduction.lacks_names;
		if (outcome >= OUTCOME_NOT_REPRODUCED)
			VEC_PUSH(arena, tally->failed,
			         arena_printf(arena, "%s (%s)", crash->saved.path, crash_outcome_names[outcome]));
	}
}

static void say_bugs(const TriagedTarget *target, NameList bugs)
{
	VEC_EACH (bug, bugs) {
		size_t crashes = 0, trials = 0;
		VEC_EACH (trial, target->trials) {
			size_t count = 0;
			VEC_EACH (crash, trial->crashes)
				count += crash_is_find(crash) && text_equal(crash->bug, *bug);
			crashes += count;
			trials += count > 0;
		}
		say("%s: %s: %zu crash%s in %zu trial%s", target->name, *bug, crashes, crashes == 1 ? "" : "es", trials,
		    plural(trials));
	}
}

static bool warn(const CrashCounts *tally, Options *options, Error *error)
{
	Arena *arena = &options->arena;
	const struct {
		size_t count;
		const char *text;
	} warnings[] = {
	    {tally->failed.count, arena_printf(arena, "crashes that did not reproduce, and have rows of their own: %s",
	                                       names_in_words(arena, tally->failed, MOST_LISTED))},
	    {tally->without_files.count,
	     arena_printf(arena, "trials whose crashes are not at hand, so that their bugs are unknown: %s",
	                  names_in_words(arena, tally->without_files, MOST_LISTED))},
	    {tally->with_fewer.count, arena_printf(arena, "trials that count more crashes than are at hand: %s",
	                                           names_in_words(arena, tally->with_fewer, MOST_LISTED))},
	    {tally->dated, "crashes that only the dates of their files give a time"},
	    {tally->untimed, "crashes whose time nothing tells"},
	    {tally->nameless, "crashes whose frames have no names; do not strip the binary"}};
	for (size_t i = 0; i < COUNT_OF(warnings); i++)
		if (warnings[i].count && !replay_warn(options, error, "%zu of the %s", warnings[i].count, warnings[i].text))
			return false;
	return true;
}

static bool write_result(const Triage *triage, int depth, Options *options, Error *error)
{
	Arena *arena = &options->arena;

	CrashCounts tally = {0};
	VEC_EACH (target, triage->targets) {
		NameList bugs = target_bugs(arena, target);
		tally.bugs += bugs.count;
		say_bugs(target, bugs);
		VEC_EACH (trial, target->trials)
			tally_trial(arena, &tally, trial);
	}
	if (!triage->crashes && tally.without_files.count)
		return error_set(error, "no trial has a crashes/ or an artifact of libFuzzer's, so there is nothing to replay");
	if (!warn(&tally, options, error))
		return false;
	size_t apart = tally.outcomes[OUTCOME_HANG] + tally.outcomes[OUTCOME_EXHAUSTED];
	if (apart)
		say("note: counted apart are %zu inputs that were saved for a timeout, and %zu for running out of memory",
		    tally.outcomes[OUTCOME_HANG], tally.outcomes[OUTCOME_EXHAUSTED]);
	say("replayed %zu crash%s: %zu are %zu bug%s, %zu did not reproduce, %zu timed out, and %zu were seeds",
	    triage->crashes - apart, triage->crashes - apart == 1 ? "" : "es", tally.outcomes[OUTCOME_FOUND], tally.bugs,
	    plural(tally.bugs), tally.outcomes[OUTCOME_NOT_REPRODUCED] + tally.outcomes[OUTCOME_NO_REPORT],
	    tally.outcomes[OUTCOME_TIMED_OUT], tally.outcomes[OUTCOME_SEED]);
	say("note: crashes are grouped by their kind and top %d frame%s (--depth); stacks only approximate bugs", depth,
	    plural((size_t)depth));
	Buffer out = {0};
	crash_rows_write(&out, triage, depth);
	bool done = write_output(options, &out, error);
	buffer_free(&out);
	return done;
}

static bool triage_crashes(const ReplayCommand *command, Options *options, Error *error)
{
	Triage triage;
	bool done = triage_prepare(&triage, command->trials, &command->replaying, error);
	Ticker *ticker =
	    done && triage.crashes ? ticker_start(command->replaying.progress, "replaying", triage.crashes) : NULL;
	done = done && triage_run(&triage, &command->replaying, command->naming, error);
	ticker_stop(ticker);
	done = done && write_result(&triage, command->naming->depth, options, error);
	triage_free(&triage);
	return done;
}

ExitStatus run_crashes(Options *options, Error *error)
{
	if (is_planned_replay(options))
		return run_planned_replay(options, REPLAY_SANITIZER, error);
	ReplayCommand command;
	bool done = replay_command_open(&command, "crashes", options, error) && triage_crashes(&command, options, error);
	replay_command_close(&command);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
