#include "cli/planned_replay.h"

#include "cli/commands.h"
#include "cli/replay_command.h"
#include "core/base/shell.h"
#include "exporters/atomic_file.h"
#include "exporters/pack.h"
#include "importers/format/bug_naming.h"
#include "runner/launch/prepare.h"
#include "runner/launch/work.h"
#include "runner/trial/results.h"

#include <fcntl.h>
#include <unistd.h>

static const char *const replay_commands[REPLAY_KINDS] = {"measure", "crashes"};

bool is_planned_replay(const Options *options)
{
	Arena arena = {0};
	bool all_outputs = options->operands.count && options->operands.count == options->operands_before_dashes;
	VEC_EACH (source, options->operands)
		all_outputs = all_outputs && !access(arena_printf(&arena, "%s/" MANIFEST_NAME, *source), F_OK);
	arena_free(&arena);
	return all_outputs;
}

static bool read_request(Options *options, RunRequest *request, Error *error)
{
	const Settings *settings = options->settings;
	VEC_EACH (entry, settings->entries)
		if (request->kind == REPLAY_SANITIZER && (entry->id == SETTING_DEPTH || entry->id == SETTING_IGNORE_FRAMES))
			request->naming = settings;
		else
			return error_set(error, "--%s needs a command after --, since the plan's is for all its trials",
			                 setting_specs[entry->id].name);
	if (options->value[OPTION_NAME] || options->value[OPTION_STUDY])
		return error_set(error, "--%s needs a command after --", options->value[OPTION_NAME] ? "name" : "study");
	request->redoes = request->naming || options->value[OPTION_TIMEOUT];
	return bug_naming_check(settings, error) && replay_timeout(options, &request->timeout_ms, error);
}

static bool has_command(const Runner *runner, Error *error)
{
	const char *key = replay_names[runner->request.kind];
	VEC_EACH (target, runner->plan.targets)
		if (fact_named(target->options, key))
			return true;
	return error_set(error,
	                 "no target in %s has a line `%s = BINARY @@`; add one, or use it as: fuzzstat %s -o FILE "
	                 "SOURCE... -- BINARY [ARGS]",
	                 runner->plan_path, key, replay_commands[runner->request.kind]);
}

/* The coverage files go into a pack, and the tables of crashes into one with one header. */
static void gather_results(const Runner *runner, Pack *pack, Buffer *table, size_t *count)
{
	VEC_EACH (trial, runner->schedule) {
		Arena arena = {0};
		Buffer text = {0};
		if (file_slurp(
		        arena_printf(&arena, "%s%s", trial_folder(&arena, runner, trial), pack ? COVERAGE_SUFFIX : BUGS_SUFFIX),
		        SIZE_MAX, &text)) {
			Span content = span_of_buffer(&text);
			if (pack)
				pack_add(pack, arena_printf(&arena, "trial-%zu" COVERAGE_SUFFIX, ++*count), &content, NULL);
			else if (!table->length || span_next(&content, '\n', &(Span){0}))
				buffer_append(table, content.at, content.length);
		}
		buffer_free(&text);
		arena_free(&arena);
	}
}

static bool replay_output(Runner *runner, Error *error)
{
	NoticeList notices = {0};
	bool done =
	    has_command(runner, error) && runner_prepare(runner, &notices, error) && replays_check(runner, &notices, error);
	VEC_EACH (notice, notices)
		say("warning: %s", notice->text);
	if (!done || !runner_claim(runner, error) || !runner_work(runner, error) || !runner_has_results(runner, error))
		return false;
	size_t count = 0;
	VEC_EACH (trial, runner->ledger.manifest.trials)
		count += trial->replayed[runner->request.kind] != NULL;
	say("%zu trial%s %s; `fuzzstat %s%s` has the result", count, count == 1 ? " is" : "s are",
	    runner->request.kind == REPLAY_COVERAGE ? "measured" : "triaged",
	    runner->request.kind == REPLAY_COVERAGE ? "" : "table bugs ", shell_word(&runner->arena, runner->shown_output));
	return true;
}

ExitStatus run_planned_replay(Options *options, ReplayKind kind, Error *error)
{
	RunRequest request = {options_given_jobs(options), .trusts_command = options->value[OPTION_TRUST_COMMAND],
	                      .only_replays = true, .kind = kind};
	if (!read_request(options, &request, error))
		return STATUS_TROUBLE;
	const char *output = options->value[OPTION_OUTPUT];
	Buffer copy = {0};
	Pack *pack = output && kind == REPLAY_COVERAGE ? pack_new(output, &copy) : NULL;
	int home = open(".", O_PATH | O_CLOEXEC);
	size_t count = 0;
	bool done = true;
	for (size_t i = 0; done && i < options->operands.count; i++) {
		Runner runner;
		done = runner_open_output(&runner, options->operands.at[i], request, error) && replay_output(&runner, error);
		if (done && output)
			gather_results(&runner, pack, &copy, &count);
		runner_free(&runner);
		done = (!fchdir(home) || error_set(error, "cannot return to the working folder")) && done;
	}
	if (home >= 0)
		close(home);
	done =
	    (!pack || pack_finish(pack, done ? error : NULL)) && done && (!output || write_output(options, &copy, error));
	buffer_free(&copy);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
