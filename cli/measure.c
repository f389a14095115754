/* fuzzstat measure -o FILE SOURCE... -- BINARY [ARGS] */
#include "cli/commands.h"
#include "cli/planned_replay.h"
#include "cli/replay_command.h"
#include "cli/ticker.h"
#include "exporters/pack.h"
#include "importers/source/file_names.h"
#include "runner/replay/journal.h"
#include "runner/replay/measured_files.h"

#include <unistd.h>

static void add_coverage_files(Pack *pack, Arena *arena, const Measurement *measurement, const char *name)
{
	VEC_EACH (target, measurement->targets) {
		Buffer text = {0};
		measured_source_write(&text, arena, target, name);
		Span content = span_of_buffer(&text);
		pack_add(pack, arena_printf(arena, "target-%td.coverage", target - measurement->targets.at + 1), &content,
		         NULL);
		buffer_free(&text);
	}
}

static bool names_archive(const char *output)
{
	return length_without_archive(output) < strlen(output);
}

static bool write_result(const Measurement *measurement, Options *options, Error *error)
{
	const char *output = options->value[OPTION_OUTPUT], *name = options->value[OPTION_NAME];
	Buffer edges = {0}, archive = {0};
	bool done = true, is_archive = measurement->is_source || names_archive(output);
	if (!measurement->is_source)
		measured_edges_write(&edges, &options->arena, measurement, name);
	if (is_archive) {
		Pack *pack = pack_new(output, &archive);
		if (measurement->is_source)
			add_coverage_files(pack, &options->arena, measurement, name);
		else
			pack_add(pack, "edges.csv", &(Span){edges.bytes, edges.length}, NULL);
		done = pack_finish(pack, error);
	}
	done = done && write_output(options, is_archive ? &archive : &edges, error);
	buffer_free(&edges);
	buffer_free(&archive);
	return done;
}

typedef struct ReplayCounts {
	size_t fates[FATE_COUNT];
	size_t measured, dated, untimed, resumed;
	NameList failed; /* the paths of inputs, but for trials from the journal */
} ReplayCounts;

static ReplayCounts tally_of(Arena *arena, const Measurement *measurement)
{
	ReplayCounts tally = {0};
	VEC_EACH (target, measurement->targets)
		VEC_EACH (trial, target->trials) {
			for (Fate fate = 0; fate < FATE_COUNT; fate++)
				tally.fates[fate] += trial->fates[fate];
			VEC_EACH (input, trial->queue.inputs)
				if (input->fate != FATE_RAN)
					VEC_PUSH(arena, tally.failed, input->path);
			tally.measured += trial->result.length > 0;
			tally.dated += trial->queue.by_file_dates;
			tally.untimed += trial->result.length && !measured_is_timed(trial);
			tally.resumed += trial->was_resumed;
		}
	return tally;
}

static bool warn_of_target(const MeasuredTarget *target, const Options *options, Error *error)
{
	VEC_EACH (trial, target->trials) {
		size_t inputs = trial->queue.inputs.count, failed = inputs - trial->fates[FATE_RAN];
		if (!trial->result.length &&
		    !replay_warn(options, error, "%s is not measured: %s", trial->trial->id, measured_lack(trial)))
			return false;
		if (trial->result.length && 2 * failed > inputs &&
		    !replay_warn(options, error,
		                 "%zu of the %zu inputs of %s did not run to their end, so its coverage is too low", failed,
		                 inputs, trial->trial->id))
			return false;
	}
	return !target->saw_other_modules ||
	       replay_warn(options, error,
	                   "programs that %s starts, and libraries that it opens only for some inputs, are not counted",
	                   target->binary.path);
}

static bool report(const Measurement *measurement, Options *options, Error *error)
{
	ReplayCounts tally = tally_of(&options->arena, measurement);
	const size_t *fates = tally.fates;
	if (!tally.measured)
		return error_set(error,
		                 "no input ran to its end: %zu crashed, %zu hung and %zu left no profile; check the binary's "
		                 "arguments, and --timeout",
		                 fates[FATE_CRASHED], fates[FATE_HUNG], fates[FATE_NO_PROFILE]);
	VEC_EACH (target, measurement->targets)
		if (!warn_of_target(target, options, error))
			return false;
	if (tally.dated &&
	    !replay_warn(options, error, "the dates of files, which a copy changes, give the times of %zu trial%s",
	                 tally.dated, plural(tally.dated)))
		return false;
	if (tally.untimed)
		say("note: a corpus without times gives only the final values of %zu trial%s", tally.untimed,
		    plural(tally.untimed));
	if (tally.resumed)
		say("note: resumed, with %zu trial%s finished before the interruption", tally.resumed, plural(tally.resumed));
	if (tally.failed.count)
		say("note: passed over %s", names_in_words(&options->arena, tally.failed, 5));
	say("replayed %zu inputs of %zu trial%s; %zu crashed and %zu hung%s, and were passed over", measurement->inputs,
	    tally.measured, plural(tally.measured), fates[FATE_CRASHED], fates[FATE_HUNG],
	    fates[FATE_NO_PROFILE] ? arena_printf(&options->arena, ", %zu ended without a profile", fates[FATE_NO_PROFILE])
	                           : "");
	return true;
}

static bool check_output(const Measurement *measurement, const char *output, Error *error)
{
	if (!measurement->inputs)
		return error_set(error, "there is nothing to replay: %s",
		                 measurement->targets.count && measurement->targets.at->trials.at->trial->run_record
		                     ? measured_lack(measurement->targets.at->trials.at)
		                     : "no trial has a queue/ or a corpus/ with inputs in it");
	if (measurement->is_source &&

	    (has_extension(output, "csv tsv") || (text_equal(output, "-") && isatty(STDOUT_FILENO))))
		return error_set(error, "source coverage is an archive, so write it to a file such as -o cov.tar.gz");
	return true;
}

static bool replay(Measurement *measurement, const ReplayOptions *replaying, const char *journal, Error *error)
{
	Ticker *ticker = ticker_start(replaying->progress, "replaying", measurement->inputs);
	bool done = measurement_run(measurement, replaying, journal, error);
	ticker_stop(ticker);
	return done;
}

static bool measure(const ReplayCommand *command, Options *options, Error *error)
{
	const ReplayOptions *replaying = &command->replaying;
	const char *output = options->value[OPTION_OUTPUT], *journal = journal_path(&options->arena, output);
	bool had_journal = journal_exists(journal);
	Measurement measurement;
	bool done = measurement_prepare(&measurement, command->trials, replaying, !names_archive(output), error) &&
	            check_output(&measurement, output, error) && replay(&measurement, replaying, journal, error) &&
	            report(&measurement, options, error) && write_result(&measurement, options, error);
	measurement_free(&measurement);
	if (!done && replaying->progress->cancelled)
		error_set(error, "the replay was interrupted%s",
		          journal_exists(journal) ? "; the same command goes on with the trials that are left" : "");
	else if (done || !had_journal)
		journal_remove(journal);
	return done;
}

ExitStatus run_measure(Options *options, Error *error)
{
	if (is_planned_replay(options))
		return run_planned_replay(options, REPLAY_COVERAGE, error);
	const char *name = options->value[OPTION_NAME];
	if (name && (!*name || text_equal(name, OWN_MEASUREMENT))) {
		error_set(error, "--name cannot be '%s', which is what the fuzzers' own counts are called", name);
		return STATUS_TROUBLE;
	}
	ReplayCommand command;
	bool done = replay_command_open(&command, "measure", options, error) && measure(&command, options, error);
	replay_command_close(&command);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
