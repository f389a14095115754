/* fuzzstat measure -o FILE SOURCE... -- BINARY [ARGS] */
#include "exporters/table/table_format.h"
#include "importers/replay/replay.h"
#include "tui/cli/commands.h"
#include "tui/cli/ticker.h"
#include "tui/cli/usage.h"

#include <signal.h>
#include <unistd.h>

typedef VEC(Replay) ReplayList;

static Progress progress;

static void cancel(int signal_number)
{
	(void)signal_number;
	progress.cancelled = true;
}

/* A plain table with the ids as they were read, so that it merges with the campaign. */
static const Table *table_of(Arena *arena, ReplayList replays, const char *name)
{
	const Column columns[] = {
	    {"config"}, {"target"}, {"trial"}, {"measurement"}, {"time", "", COLUMN_NUMBER}, {"edges", "", COLUMN_NUMBER},
	    {"curve"}};
	Table *table = table_new(arena, "measure", "", 0);
	TABLE_COLUMNS(table, columns);
	VEC_EACH (replay, replays) {
		NameList id = names_split(arena, replay->trial->id_as_read, '/');
		const char *const *label = id.count == LEVEL_COUNT ? id.at : replay->trial->label;
		VEC_EACH (point, replay->curve) {
			table_add_row(table, label[LEVEL_TARGET], label[LEVEL_CONFIG]);
			put_text(table, "trial", label[LEVEL_TRIAL]);
			put_text(table, "measurement", name);
			put_number(table, "time", point->x);
			put_number(table, "edges", point->y);
			put_text(table, "curve", "step");
		}
	}
	return table;
}

static bool report_replays(ReplayList replays, Error *error)
{
	Replay total = {0};
	size_t measured = 0, dated = 0;
	VEC_EACH (replay, replays) {
		total.inputs += replay->inputs;
		total.crashes += replay->crashes;
		total.hangs += replay->hangs;
		measured += replay->curve.count > 0;
		dated += replay->by_file_dates;
	}
	if (!total.inputs)
		return error_set(error, "no trial has a queue/ with inputs in it, so there is nothing to replay");
	VEC_EACH (replay, replays)
		if (!replay->curve.count)
			say("warning: %s is not measured: %s", replay->trial->id,
			    replay->inputs ? "each of its inputs crashed or hung" : "it has no queue");
	if (dated)
		say("warning: the dates of files, which a copy changes, give the times of %zu trial%s", dated, plural(dated));
	say("replayed %zu inputs of %zu trial%s; %zu crashed and %zu hung, and were passed over", total.inputs, measured,
	    plural(measured), total.crashes, total.hangs);
	return measured || error_set(error, "no input ran to its end; check the binary's arguments, and --timeout");
}

static bool measure(const Dataset *dataset, Options *options, const ReplayOptions *replaying, Error *error)
{
	ReplayList replays = {0};
	VEC_EACH (member, dataset->analysis->members)
		if (member_readable(member))
			VEC_PUSH(&options->arena, replays, (Replay){.trial = member->trial});
	signal(SIGINT, cancel);
	signal(SIGTERM, cancel);
	Ticker *ticker = ticker_start(&progress, "replaying", replays.count);
	bool done = replay_trials(replays.at, replays.count, replaying, error);
	ticker_stop(ticker);
	Buffer out = {0};
	if (done)
		write_csv_table(
		    &out,
		    table_of(&options->arena, replays, options->value[OPTION_NAME] ? options->value[OPTION_NAME] : "replay"),
		    (TableStyle){0});
	done = done && report_replays(replays, error) && write_output(options, &out, error);
	VEC_EACH (replay, replays)
		free(replay->curve.at);
	buffer_free(&out);
	return done;
}

static bool check_use(Options *options, const ReplayOptions *replaying, Error *error)
{
	const char *name = options->value[OPTION_NAME], *output = options->value[OPTION_OUTPUT];
	if (!replaying->command.count || !output)
		return error_set(error, "use it as: fuzzstat measure -o FILE [--name NAME] SOURCE... -- BINARY [ARGS]");
	if (name && (!*name || text_equal(name, OWN_MEASUREMENT)))
		return error_set(error, "--name cannot be '%s', which is what the fuzzers' own counts are called", name);
	if (replaying->timeout_ms < 20)
		return error_set(error, "--timeout takes a number of milliseconds from 20 up");
	const char *folder = path_folder(&options->arena, output);
	if (!text_equal(output, "-") && access(output, W_OK) && access(*folder ? folder : ".", W_OK))
		return error_set(error, "cannot write %s", output);
	return options_suit(options, "measure", error) && usage_suits_copy(options, "measure", error);
}

ExitStatus run_measure(Options *options, Error *error)
{
	size_t sources = options->operands_before_dashes, words = options->operands.count - sources;
	const char *timeout = options->value[OPTION_TIMEOUT];
	long timeout_ms = timeout ? strtol(timeout, NULL, 10) : 1000;
	ReplayOptions replaying = {
	    {options->operands.at + sources, words, words}, options->jobs, (int)CLAMP(timeout_ms, 0, 3600000), &progress};
	options->operands.count = sources;
	Study *study = check_use(options, &replaying, error) ? options_study(options, false, error) : NULL;
	bool done = study && require_directories(study->sources, "measure", error);
	study_free(study);
	Dataset dataset = {0};
	done = done && dataset_open(&dataset, options, (ReadOptions){0}, error) &&
	       measure(&dataset, options, &replaying, error);
	dataset_close(&dataset);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
