/* fuzzstat measure -o FILE SOURCE... -- BINARY [ARGS] */
#include "cli/commands.h"
#include "cli/replay_command.h"
#include "cli/ticker.h"
#include "exporters/pack.h"
#include "exporters/table/table_format.h"
#include "importers/source/file_names.h"
#include "runner/replay/coverage_text.h"
#include "runner/replay/journal.h"
#include "runner/replay/measurement.h"

#include <unistd.h>

/* A fuzzer kept these inputs, so they end; on a coverage build they may take many times as long. */
enum { USUAL_TIMEOUT_MS = 10000 };

static bool has_times(const Measurement *measurement)
{
	VEC_EACH (target, measurement->targets)
		VEC_EACH (trial, target->trials)
			if (trial->result.length && known(trial->queue.inputs.at->time_s))
				return true;
	return false;
}

/* Among curves, a final value needs a time. It holds at a horizon near the end, as a fuzzer's totals do. */
static double final_time(const MeasuredTrial *measured)
{
	double end_s = known_or(measured->trial->end_s, measured->horizon_s);
	return measured->horizon_s >= SHORT_SHARE * end_s ? fmin(measured->horizon_s, end_s) : end_s;
}

/* A plain table with the ids as they were read, so that it merges with the campaign. */
static void write_edges(Buffer *out, Arena *arena, const Measurement *measurement, const char *name)
{
	const Column keys[] = {{"config"}, {"target"}, {"trial"}, {"measurement"}},
	             curves[] = {{"time", "", COLUMN_NUMBER}, {"edges", "", COLUMN_NUMBER}, {"curve"}},
	             finals[] = {{"edges", "", COLUMN_NUMBER}};
	Table *table = table_new(arena, "measure", "", 0);
	TABLE_COLUMNS(table, keys);
	if (has_times(measurement))
		TABLE_COLUMNS(table, curves);
	else
		TABLE_COLUMNS(table, finals);
	table_add_columns(table, &(Column){"provenance"}, 1);
	VEC_EACH (target, measurement->targets)
		VEC_EACH (measured, target->trials) {
			const char *const *label = measured->trial->label_as_read;
			for (size_t at = 0; at + sizeof(Point) <= measured->result.length; at += sizeof(Point)) {
				Point point;
				memcpy(&point, measured->result.bytes + at, sizeof point);
				table_add_row(table, label[ROLE_TARGET], label[ROLE_CONFIG]);
				put_text(table, "trial", label[ROLE_TRIAL]);
				put_text(table, "measurement", name ? name : "replay");
				put_number(table, "time", known_or(point.x, final_time(measured)));
				put_number(table, "edges", point.y);
				put_text(table, "curve", "step");
				put_text(table, "provenance", at ? NULL : measured_provenance(arena, target, measured));
			}
		}
	write_csv_table(out, table, (TableStyle){0});
}

static void add_coverage_files(Pack *pack, Arena *arena, const Measurement *measurement, const char *name)
{
	VEC_EACH (target, measurement->targets) {
		Buffer text = {0};
		coverage_text_begin(&text, name, &target->build.catalog.program);
		VEC_EACH (measured, target->trials)
			if (measured->result.length)
				coverage_text_trial(&text, measured->trial, measured_provenance(arena, target, measured),
				                    span_of_buffer(&measured->result));
		coverage_text_end(&text);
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
		write_edges(&edges, &options->arena, measurement, name);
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
			tally.untimed += trial->result.length && !known(trial->queue.inputs.at->time_s);
			tally.resumed += trial->was_resumed;
		}
	return tally;
}

static bool warn_of_target(const MeasuredTarget *target, const Options *options, Error *error)
{
	VEC_EACH (trial, target->trials) {
		size_t inputs = trial->queue.inputs.count, failed = inputs - trial->fates[FATE_RAN];
		if (!trial->result.length && !replay_warn(options, error, "%s is not measured: %s", trial->trial->id,
		                                          inputs ? "each of its inputs crashed or hung" : "it has no queue"))
			return false;
		if (trial->result.length && 2 * failed > inputs &&
		    !replay_warn(options, error,
		                 "%zu of the %zu inputs of %s did not run to their end, so its coverage is too low", failed,
		                 inputs, trial->trial->id))
			return false;
	}
	return !target->saw_other_modules ||
	       replay_warn(
	           options, error,
	           "only the code in %s itself is counted, not that of its shared libraries or the programs it starts",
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
	bool done =
	    measurement_prepare(&measurement, command->dataset.analysis, replaying, !names_archive(output), error) &&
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
	const char *name = options->value[OPTION_NAME];
	if (name && (!*name || text_equal(name, OWN_MEASUREMENT))) {
		error_set(error, "--name cannot be '%s', which is what the fuzzers' own counts are called", name);
		return STATUS_TROUBLE;
	}
	ReplayCommand command;
	bool done =
	    replay_command_open(&command, "measure", USUAL_TIMEOUT_MS, options, error) && measure(&command, options, error);
	replay_command_close(&command);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
