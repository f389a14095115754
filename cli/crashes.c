/* fuzzstat crashes -o FILE SOURCE... -- BINARY [ARGS] */
#include "cli/commands.h"
#include "cli/replay_command.h"
#include "cli/ticker.h"
#include "core/base/unicode.h"
#include "exporters/atomic_file.h"
#include "exporters/table/table_format.h"
#include "runner/replay/triage.h"

#include <nettle/base64.h>

enum { USUAL_TIMEOUT_MS = 10000, MOST_FRAMES_KEPT = 32, MOST_LISTED = 20 };

#define PUT_TEXT(table, column, text) put_text(table, crash_column_names[column], text)
#define PUT_NUMBER(table, column, number) put_number(table, crash_column_names[column], number)

static Table *crash_table_new(Arena *arena)
{
	Table *table = table_new(arena, "crashes", "", 0);
	for (CrashColumn id = 0; id < CRASH_COLUMN_COUNT; id++) {
		bool is_number =
		    id == CRASH_TIME || id == CRASH_COUNT || id == CRASH_END || id == CRASH_DEPTH || id == CRASH_SIZE;
		table_add_columns(table, &(Column){crash_column_names[id], "", is_number ? COLUMN_NUMBER : COLUMN_NAME}, 1);
	}
	return table;
}

/* With the id as it was read, so that it merges with the campaign. */
static void add_row(Table *table, const Trial *trial, const char *bug, CrashOutcome outcome, size_t crashes, int depth)
{
	bool is_first = !table->rows.count || VEC_LAST(table->rows).trial != trial;
	table_add_row(table, trial->label_as_read[ROLE_TARGET], trial->label_as_read[ROLE_CONFIG])->trial = trial;
	PUT_TEXT(table, CRASH_PROVENANCE, is_first ? provenance_text(table->arena, trial->provenance) : NULL);
	PUT_TEXT(table, CRASH_TRIAL, trial->label_as_read[ROLE_TRIAL]);
	PUT_TEXT(table, CRASH_BUG, bug);
	PUT_TEXT(table, CRASH_OUTCOME, crash_outcome_names[outcome]);
	PUT_NUMBER(table, CRASH_COUNT, (double)crashes);
	PUT_NUMBER(table, CRASH_END, trial->open_ended ? NAN : trial->end_s);
	PUT_NUMBER(table, CRASH_DEPTH, depth);
}

static void put_input(Table *table, const TriagedCrash *crash)
{
	Arena *arena = table->arena;
	PUT_TEXT(table, CRASH_INPUT, text_printable(arena, span_of(crash->saved.path)));
	PUT_NUMBER(table, CRASH_SIZE, (double)crash->saved.size);
	const Crash *report = crash->reproduction.crash;
	if (!report)
		return;
	NameList frames = {0};
	EACH (frame, report->stack.at, MIN(report->stack.count, MOST_FRAMES_KEPT))
		VEC_PUSH(arena, frames,
		         *frame->place ? arena_printf(arena, "%s at %s", frame->function, frame->place) : frame->function);
	PUT_TEXT(table, CRASH_KIND, report->kind);
	PUT_TEXT(table, CRASH_STACK, names_join(arena, frames, ";"));
	Buffer bytes = {0};
	if (crash->saved.size <= MOST_INPUT_BYTES_KEPT && file_slurp(crash->saved.path, MOST_INPUT_BYTES_KEPT, &bytes)) {
		char *text = ARENA_NEW(arena, char, BASE64_ENCODE_RAW_LENGTH(bytes.length) + 1);
		base64_encode_raw(text, bytes.length, (const uint8_t *)buffer_text(&bytes));
		PUT_TEXT(table, CRASH_BYTES, text);
	}
	buffer_free(&bytes);
}

static bool is_find(const TriagedCrash *crash)
{
	return crash->bug && !crash->saved.is_seed;
}

/* A trial's crashes of one bug. */
typedef struct Finds {
	size_t count;
	double first_s;
	const TriagedCrash *smallest;
} Finds;

static Finds finds_of(const TriagedTrial *trial, const char *bug)
{
	Finds finds = {.first_s = NAN};
	VEC_EACH (crash, trial->crashes) {
		if (!is_find(crash) || !text_equal(crash->bug, bug))
			continue;
		finds.count++;
		finds.first_s = fmin(finds.first_s, crash->saved.time_s);
		if (!finds.smallest || crash->saved.size < finds.smallest->saved.size)
			finds.smallest = crash;
	}
	return finds;
}

static NameList bugs_of(Arena *arena, const TriagedTarget *target)
{
	NameList bugs = {0};
	VEC_EACH (trial, target->trials)
		VEC_EACH (crash, trial->crashes)
			if (is_find(crash))
				VEC_PUSH(arena, bugs, crash->bug);
	names_sort(&bugs);
	return bugs;
}

static void add_trial(Table *table, const TriagedTrial *trial, NameList bugs, int depth)
{
	if (!bugs.count)
		add_row(table, trial->trial, NULL, OUTCOME_MISSED, 0, depth);
	VEC_EACH (bug, bugs) {
		Finds finds = finds_of(trial, *bug);
		add_row(table, trial->trial, *bug, finds.smallest ? OUTCOME_FOUND : OUTCOME_MISSED, finds.count, depth);
		PUT_NUMBER(table, CRASH_TIME, finds.first_s);
		if (finds.smallest)
			put_input(table, finds.smallest);
	}
	VEC_EACH (crash, trial->crashes)
		if (!is_find(crash)) {
			add_row(table, trial->trial, NULL, crash->saved.is_seed ? OUTCOME_SEED : crash->reproduction.outcome, 1,
			        depth);
			put_input(table, crash);
		}
}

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
		CrashOutcome outcome = crash->saved.is_seed ? OUTCOME_SEED : crash->reproduction.outcome;
		tally->outcomes[outcome]++;
		tally->dated += is_find(crash) && crash->saved.by_file_date;
		tally->untimed += is_find(crash) && !known(crash->saved.time_s);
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
			size_t count = finds_of(trial, *bug).count;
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
	Table *table = crash_table_new(arena);
	CrashCounts tally = {0};
	VEC_EACH (target, triage->targets) {
		NameList bugs = bugs_of(arena, target);
		tally.bugs += bugs.count;
		say_bugs(target, bugs);
		VEC_EACH (trial, target->trials) {
			tally_trial(arena, &tally, trial);
			if (!trial->lacks_files)
				add_trial(table, trial, bugs, depth);
		}
	}
	if (!triage->crashes && tally.without_files.count)
		return error_set(error, "no trial has a crashes/ or an artifact of libFuzzer's, so there is nothing to replay");
	if (!warn(&tally, options, error))
		return false;
	say("replayed %zu crash%s: %zu are %zu bug%s, %zu did not reproduce, %zu timed out, and %zu were seeds",
	    triage->crashes, triage->crashes == 1 ? "" : "es", tally.outcomes[OUTCOME_FOUND], tally.bugs,
	    plural(tally.bugs), tally.outcomes[OUTCOME_NOT_REPRODUCED] + tally.outcomes[OUTCOME_NO_REPORT],
	    tally.outcomes[OUTCOME_TIMED_OUT], tally.outcomes[OUTCOME_SEED]);
	say("note: crashes are grouped by their kind and top %d frame%s (--depth); stacks only approximate bugs", depth,
	    plural((size_t)depth));
	Buffer out = {0};
	write_csv_table(&out, table, (TableStyle){0});
	bool done = write_output(options, &out, error);
	buffer_free(&out);
	return done;
}

static bool triage_crashes(const ReplayCommand *command, Options *options, Error *error)
{
	Triage triage;
	bool done = triage_prepare(&triage, command->dataset.analysis, &command->replaying, error);
	Ticker *ticker =
	    done && triage.crashes ? ticker_start(command->replaying.progress, "replaying", triage.crashes) : NULL;
	done = done && triage_run(&triage, &command->replaying, command->depth, error);
	ticker_stop(ticker);
	done = done && write_result(&triage, command->depth, options, error);
	triage_free(&triage);
	return done;
}

ExitStatus run_crashes(Options *options, Error *error)
{
	ReplayCommand command;
	bool done = replay_command_open(&command, "crashes", USUAL_TIMEOUT_MS, options, error) &&
	            triage_crashes(&command, options, error);
	replay_command_close(&command);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
