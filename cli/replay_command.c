#include "cli/replay_command.h"

#include "importers/format/bug_naming.h"
#include "importers/import.h"
#include "runner/process/process.h"
#include "runner/replay/corpora.h"
#include "workspace/safe_output.h"

#include <unistd.h>

/* A signal may still set it while the program exits. */
static Progress progress;

bool replay_timeout(const Options *options, int *timeout_ms, Error *error)
{
	const char *text = options->value[OPTION_TIMEOUT];
	char *end = NULL;
	long given = text ? strtol(text, &end, 10) : USUAL_TIMEOUT_MS;
	*timeout_ms = (int)CLAMP(given, 0, 3600000);
	return (given >= 20 && !(end && *end)) || error_set(error, "--timeout takes a number of milliseconds from 20 up");
}

static bool check_use(Options *options, const char *name, ReplayOptions *replaying, Error *error)
{
	const char *output = options->value[OPTION_OUTPUT];
	if (!replaying->command.count || !output)
		return error_set(error, "use it as: fuzzstat %s -o FILE SOURCE... -- BINARY [ARGS]", name);
	if (!replay_timeout(options, &replaying->timeout_ms, error))
		return false;
	const char *folder = path_folder(&options->arena, output);
	if (!text_equal(output, "-") && access(output, W_OK) && access(*folder ? folder : ".", W_OK))
		return error_set(error, "cannot write %s", output);
	VEC_EACH (word, replaying->command)
		if (!output_spares_file(output, *word, "part of the command", error))
			return false;
	return true;
}

/* Inputs imitate every format, so what a reader makes of a folder of them does not count. */
static bool has_fuzzer_files(const Campaign *campaign)
{
	VEC_EACH (trial, campaign->trials)
		if (trial->workplaces.count || trial->run_record)
			return true;
	return false;
}

static bool open_corpora(Dataset *dataset, const Options *options, Error *error)
{
	Error cause = *error;
	dataset_close(dataset);
	*dataset = (Dataset){.study = options_study(options, false, error)};
	if (!dataset->study)
		return false;
	Inventory *inventory = corpora_inventory(dataset->study->sources);
	if (!inventory->files.count) {
		inventory_free(inventory);
		*error = cause;
		return false;
	}
	if (!(dataset->data = data_of(inventory, dataset->study, false, error)) ||
	    !(dataset->snapshot = snapshot_new(dataset->study, dataset->data, &dataset->cache, error)))
		return false;
	dataset->inventory = inventory;
	dataset->campaign = dataset->data->campaign;
	dataset->analysis = dataset->snapshot->analysis;
	const Trial *first = dataset->campaign->trials.at;
	say("note: no fuzzer's statistics are here, so each folder of files is the corpus of a trial, such as %s for %s",
	    first->path, first->id);
	return true;
}

bool replay_command_open(ReplayCommand *command, const char *name, Options *options, Error *error)
{
	size_t sources = options->operands_before_dashes, words = options->operands.count - sources;
	*command = (ReplayCommand){.replaying = {.command = {options->operands.at + sources, words, words},
	                                         .jobs = options->jobs,
	                                         .trusts_command = options->value[OPTION_TRUST_COMMAND],
	                                         .progress = &progress}};
	options->operands.count = sources;
	Study *study = check_use(options, name, &command->replaying, error) ? options_study(options, false, error) : NULL;
	bool valid = study && require_directories(study->sources, name, error);
	command->naming = study ? settings_copy(study->settings) : NULL;
	study_free(study);
	if (!valid || !bug_naming_check(command->naming, error))

		return false;
	bool replays_crashes = text_equal(name, "crashes");
	/* These are for the replay, so reading must not warn that it finds no use for them. */
	if (replays_crashes) {
		settings_put(options->settings,
		             (SettingEntry){SETTING_DEPTH, NULL, setting_specs[SETTING_DEPTH].fallback, .from_study = true},
		             NULL);
		settings_put(options->settings, (SettingEntry){SETTING_IGNORE_FRAMES}, NULL);
	}
	bool opened = dataset_open(&command->dataset, options, (ReadOptions){0}, error);
	if (!replays_crashes && (opened ? !has_fuzzer_files(command->dataset.campaign) : error->code == CODE_NO_TRIALS)) {
		if (opened)
			error_set(error, "no trial has a queue/ or a corpus/ with inputs in it, so there is nothing to replay");
		opened = open_corpora(&command->dataset, options, error);
	}
	if (!opened)
		return false;
	/* The runner knows where a trial keeps its inputs, though its fuzzer wrote nothing that can be read. */
	VEC_EACH (member, command->dataset.analysis->members)
		if (member_readable(member) || (member->trial->run_record && member->trial->run_record->state != RUN_RUNNING))
			VEC_PUSH(&options->arena, command->trials, (ReplayedTrial){member->trial, member->cell->scope->horizon_s});
	process_catch_signals(&progress.cancelled);
	return (command->replaying.scratch = scratch_new(error)) != NULL;
}

void replay_command_close(ReplayCommand *command)
{
	scratch_free(command->replaying.scratch);
	settings_free(command->naming);
	dataset_close(&command->dataset);
}

bool replay_warn(const Options *options, Error *error, const char *format, ...)
{
	Arena arena = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *text = arena_vprintf(&arena, format, arguments);
	va_end(arguments);
	bool permitted = !options->value[OPTION_STRICT] || error_set(error, "--strict: %s", text);
	if (permitted)
		say("warning: %s", text);
	arena_free(&arena);
	return permitted;
}
