#include "runner/trial/results.h"

#include "core/run/command.h"
#include "exporters/atomic_file.h"
#include "runner/files/fingerprint.h"
#include "runner/files/tree.h"
#include "runner/replay/crash_rows.h"
#include "runner/replay/measured_files.h"
#include "runner/trial/own_files.h"

#include <unistd.h>

/* One of a recipe's replays, ready to run. It must not move. */
typedef struct Replaying {
	ReplayOptions options;
	Container container;
} Replaying;

static NameList filled_words(Arena *arena, const Recipe *recipe, NameList words)
{
	NameList filled = {0};
	VEC_EACH (word, words) {
		const char *text = recipe_word(arena, recipe, *word, (FactList){0});
		/* A variable that names a trial's folder is for the fuzzer. */
		if (!word_placeholders(arena, text).count)
			VEC_PUSH(arena, filled, with_home(arena, text));
	}
	return filled;
}

static bool replaying_open(Arena *arena, Replaying *replaying, Runner *runner, const Recipe *recipe, ReplayKind kind,
                           Error *error)
{
	const Command *command = &recipe->replays[kind];
	*replaying =
	    (Replaying){{filled_words(arena, recipe, command->words), filled_words(arena, recipe, command->environment),
	                 .trusts_command = true, .jobs = 1, .progress = runner->progress,
	                 .timeout_ms = runner->request.timeout_ms ? runner->request.timeout_ms : USUAL_TIMEOUT_MS}};
	if (!recipe->replay_image)
		return true;
	const Image *image = runner_image(runner, recipe->replay_image, error);
	replaying->container = runner_container(arena, runner, recipe, image, runner->output);
	if (!path_is_within(runner->output, runner->folder) && !access(runner->output, F_OK))
		VEC_PUSH(arena, replaying->container.read_only, runner->output);
	replaying->options.container = &replaying->container;
	return image;
}

static const char *command_text(Arena *arena, const Recipe *recipe, const ReplayOptions *options)
{
	return arena_printf(arena, "%s\n\n%s\n\n%s", names_join(arena, options->command, "\n"),
	                    names_join(arena, options->environment, "\n"),
	                    recipe->replay_image ? recipe->replay_image : "");
}

static const char *build_hash(Arena *arena, const ReplayOptions *options)
{
	const char *hash = NULL;
	const Image *image = options->container ? options->container->image : NULL;
	if (image && options->command.at) {

		const char *file = *options->command.at[0] == '/' ? NULL : path_fingerprint(arena, options->command.at[0]);
		return arena_printf(arena, "%s %s", image->id ? image->id : path_stamp(arena, image->name), file ? file : "");
	}
	Binary binary;
	if (binary_open(arena, &binary, options, "{target}", NULL))
		hash = binary_hash(arena, &binary);
	binary_close(&binary);
	return hash ? hash : "";
}

/* Stands for all that a result depends on but the trial. NULL where there is no such replay to do. */
static const char *replay_mark(Runner *runner, const Recipe *recipe, ReplayKind kind)
{
	if (!recipe->replays[kind].words.count || (runner->request.only_replays && kind != runner->request.kind))
		return NULL;
	Arena arena = {0};
	Replaying replaying;
	bool opened = replaying_open(&arena, &replaying, runner, recipe, kind, NULL);
	const char *text = command_text(&arena, recipe, &replaying.options);
	char *mark = map_get(&runner->replay_marks, text);
	if (!mark) {
		const char *all = arena_printf(&arena, "%s\n%s", text, opened ? build_hash(&arena, &replaying.options) : "");
		map_put(&runner->replay_marks, text,
		        mark = arena_printf(&runner->arena, "%.16s", sha256_of(&arena, span_of(all))));
	}
	arena_free(&arena);
	return mark;
}

static bool is_missing(Runner *runner, const Recipe *recipe, const RunTrial *record, ReplayKind kind, bool any_build)
{
	const char *mark = replay_mark(runner, recipe, kind);
	return mark && (any_build ? !record->replayed[kind] && !record->trouble
	                          : runner->request.redoes || !text_equal(mark, record->replayed[kind]));
}

bool trial_needs_replay(Runner *runner, const PlannedTrial *trial, const RunTrial *record, bool any_build)
{
	if (record->state == RUN_RUNNING || record->state == RUN_SPARED || !trial->target->options.count)
		return false;
	Arena arena = {0};
	Recipe recipe = runner_recipe(&arena, runner, trial);
	bool needs = is_missing(runner, &recipe, record, REPLAY_COVERAGE, any_build) ||
	             is_missing(runner, &recipe, record, REPLAY_SANITIZER, any_build);
	arena_free(&arena);
	return needs;
}

static bool measure(const ReplayOptions *options, ReplayedTrials one, Buffer *out, Error *error)
{
	Measurement measurement;
	bool done = measurement_prepare(&measurement, one, options, false, error) &&
	            measurement_run(&measurement, options, NULL, error);
	const MeasuredTarget *target = measurement.targets.at;
	done = done && (target->trials.at->result.length || error_set(error, "%s", measured_lack(target->trials.at)));
	if (done && measurement.is_source)
		measured_source_write(out, &measurement.arena, target, NULL);
	else if (done)
		measured_edges_write(out, &measurement.arena, &measurement, NULL);
	measurement_free(&measurement);
	return done;
}

static bool triage(const ReplayOptions *options, const Settings *naming, ReplayedTrials one, Buffer *out, Error *error)
{
	Settings *usual = settings_new();
	Triage triaged;
	bool done = triage_prepare(&triaged, one, options, error) &&
	            triage_run(&triaged, options, naming ? naming : usual, error) &&
	            (!triaged.targets.at->trials.at->lacks_files ||
	             error_set(error, "the crashes that it counts are not in its folder"));
	if (done)
		crash_rows_write(out, &triaged, naming ? naming->depth : 0);
	triage_free(&triaged);
	settings_free(usual);
	return done;
}

static bool replay(Arena *arena, Runner *runner, const Recipe *recipe, ReplayKind kind, const Trial *trial, int jobs,
                   Error *error)
{
	Replaying replaying;
	Buffer out = {0};
	const char *path =
	    arena_printf(arena, "%s%s", trial->run_record->folder, kind == REPLAY_COVERAGE ? COVERAGE_SUFFIX : BUGS_SUFFIX);
	unlink(path);
	bool done = replaying_open(arena, &replaying, runner, recipe, kind, error) &&
	            (replaying.options.scratch = scratch_new(error));
	replaying.options.jobs = jobs;
	replaying.container.owner = trial->run_record->folder;
	ReplayedTrials one = {&(ReplayedTrial){trial, trial->end_s}, 1};
	done = done &&
	       (kind == REPLAY_COVERAGE ? measure(&replaying.options, one, &out, error)
	                                : triage(&replaying.options, runner->request.naming, one, &out, error)) &&
	       file_replace(path, span_of_buffer(&out), error);
	scratch_free(replaying.options.scratch);
	buffer_free(&out);
	return done;
}

void trial_replay(Arena *arena, Runner *runner, const PlannedTrial *trial, RunTrial *record, int jobs)
{
	Recipe recipe = runner_recipe(arena, runner, trial);
	OwnFiles files = own_files_read(arena, runner, trial, record);
	/* A build may have changed since the runner began. */
	map_free(&runner->replay_marks);
	for (ReplayKind kind = 0; kind < REPLAY_KINDS && !runner->progress->cancelled; kind++) {
		const char *failure = arena_printf(arena, "it is not %s: ", kind == REPLAY_COVERAGE ? "measured" : "triaged");
		Error error;
		if (!is_missing(runner, &recipe, record, kind, false))
			continue;
		record->trouble = record->trouble && text_starts(record->trouble, failure) ? NULL : record->trouble;
		record->replayed[kind] = replay(arena, runner, &recipe, kind, &files.trial, jobs, &error)
		                             ? replay_mark(runner, &recipe, kind)
		                             : NULL;
		if (!record->replayed[kind] && !runner->progress->cancelled)
			record->trouble = arena_printf(arena, "%s%s", failure, error.message);
	}
	own_files_free(&files);
}

/* Some of the seeds, and two inputs of other lengths, on which a program that reads its input does not do all the same.
 */
static bool write_samples(Arena *arena, const Recipe *recipe, const char *folder, Error *error)
{
	enum { MOST_SEEDS_TRIED = 16 };
	const char *named = recipe->seeds ? recipe->seeds : recipe_value(arena, recipe, "seeds");
	InputList seeds = inputs_below(arena, with_home(arena, named));
	EACH (seed, seeds.at, MIN(seeds.count, MOST_SEEDS_TRIED))
		if (!input_copy(arena, seed->path, folder, error))
			return false;
	return file_replace(arena_printf(arena, "%s/~empty", folder), span_of(""), error) &&
	       file_replace(arena_printf(arena, "%s/~text", folder),
	                    span_of("{\"a\": [0, 1]}\n<b>fuzzstat tries its commands on this.</b>\n"), error);
}

static bool check_coverage(Arena *arena, const ReplayOptions *options, const char *samples, Error *error)
{
	Trial trial = {.label = {"", "{target}", ""}, .label_as_read = {"", "{target}", ""}, .end_s = NAN};
	VEC_PUSH(arena, trial.workplaces, (Workplace){samples, arena_printf(arena, "%s/", samples)});
	Buffer out = {0};
	bool done = measure(options, (ReplayedTrials){&(ReplayedTrial){&trial, NAN}, 1}, &out, error);
	buffer_free(&out);
	return done;
}

/* A program may reject any input, so that it rejects all is only a doubt. */
static bool check_sanitizer(Arena *arena, const ReplayOptions *options, const char *samples, const char **doubt,
                            Error *error)
{
	Binary binary;
	Reproducer *reproducer =
	    binary_open(arena, &binary, options, "{target}", error) ? reproducer_new(&binary, options, error) : NULL;
	InputList inputs = inputs_list(arena, samples);
	bool done = reproducer, took_one = false;
	size_t crashes = 0;
	for (size_t i = 0; done && !took_one && i < inputs.count; i++) {
		Reproduction result;
		done = reproduce(reproducer, inputs.at[i].path, &result, error);
		took_one = done && result.outcome == OUTCOME_NOT_REPRODUCED && !result.status;
		crashes += done && result.outcome != OUTCOME_NOT_REPRODUCED;
	}
	if (done && crashes == inputs.count && !options->trusts_command)
		done = error_set(error,
		                 "%s crashes or hangs on every input; check its arguments, where @@ stands for the input, or "
		                 "add " TRUST_OPTION " if that is meant",
		                 binary.path);
	*doubt = took_one ? NULL : "exits with a failure on every seed; are its arguments right?";
	reproducer_free(reproducer);
	binary_close(&binary);
	return done;
}

static bool check_replay(Arena *arena, Runner *runner, const Recipe *recipe, ReplayKind kind, Scratch *scratch,
                         NoticeList *notices, Error *error)
{
	Replaying replaying;
	Error cause;
	const char *samples = scratch_folder(arena, scratch, &cause), *doubt = NULL;
	bool done = samples && replaying_open(arena, &replaying, runner, recipe, kind, &cause) &&
	            write_samples(arena, recipe, samples, &cause);
	if (done) {
		replaying.options.scratch = scratch;
		replaying.options.trusts_command = runner->request.trusts_command;
		VEC_PUSH(arena, replaying.container.read_only, samples);
		done = kind == REPLAY_COVERAGE ? check_coverage(arena, &replaying.options, samples, &cause)
		                               : check_sanitizer(arena, &replaying.options, samples, &doubt, &cause);
	}
	if (done && doubt && !runner->request.trusts_command)
		notice_add(&runner->arena, notices, SEVERITY_WARNING, "the sanitizer of [target %s] %s", recipe->target->name,
		           doubt);
	return done || error_set(error, "%s:%d: the %s of [target %s] fails on the seeds: %s", runner->plan_path,
	                         recipe->target->line, replay_names[kind], recipe->target->name, cause.message);
}

bool replays_check(Runner *runner, NoticeList *notices, Error *error)
{
	Map checked = {0};
	Scratch *scratch = NULL;
	bool done = true;
	VEC_EACH (target, runner->plan.targets)
		VEC_EACH (config, runner->plan.configs) {
			Arena arena = {0};
			Recipe recipe = recipe_of(&arena, &runner->plan, config, target);
			for (ReplayKind kind = 0; kind < REPLAY_KINDS && done; kind++) {
				const char *mark = replay_mark(runner, &recipe, kind);
				if (mark && map_add(&checked, arena_printf(&arena, "%d %s", kind, mark)))
					done = (scratch || (scratch = scratch_new(error))) &&
					       check_replay(&arena, runner, &recipe, kind, scratch, notices, error);
			}
			arena_free(&arena);
		}
	scratch_free(scratch);
	map_free(&checked);
	return done;
}
