#include "runner/replay/measurement.h"

#include "importers/source/stream.h"
#include "runner/replay/digest.h"
#include "runner/replay/journal.h"
#include "runner/replay/showmap.h"

static MeasuredTarget *target_named(Measurement *measurement, const char *name)
{
	for (size_t i = measurement->targets.count; i-- > 0;)
		if (text_equal(measurement->targets.at[i].name, name))
			return &measurement->targets.at[i];
	VEC_PUSH(&measurement->arena, measurement->targets, (MeasuredTarget){name});
	return &VEC_LAST(measurement->targets);
}

static bool check_kind(Measurement *measurement, const Binary *binary, bool prefers_showmap, Error *error)
{
	const Binary *first = &measurement->targets.at->binary;
	if (!binary->covered.count && !binary->has_afl)
		return error_set(error,
		                 "%s is not instrumented; build it with clang -fprofile-instr-generate -fcoverage-mapping for "
		                 "source coverage, or with afl-clang-fast for edges",
		                 binary->path);
	if (binary == first)
		measurement->is_source = binary->covered.count && !(binary->has_afl && prefers_showmap);
	return (measurement->is_source ? binary->covered.count > 0 : binary->has_afl) ||
	       error_set(error, "of %s and %s, one is built for source coverage and one for AFL; measure them apart",
	                 first->path, binary->path);
}

static bool read_catalog(SourceBuild *build, Error *error)
{
	CoverageExport export;
	bool done = llvm_export(&build->tools, (Span){"", 0}, true, &export, error);
	if (done)
		catalog_build(&build->catalog, &export);
	export_free(&export);
	return done;
}

/* That takes a run of its own, so it is done only where there is a sign of some. */
static bool find_plugins(Arena *arena, MeasuredTarget *target, Error *error)
{
	target->knows_plugins = true;
	VEC_EACH (trial, target->trials)
		VEC_EACH (input, trial->queue.inputs)
			if (input->fate == FATE_RAN)
				return binary_find_plugins(arena, &target->binary, input->path, error);
	return true;
}

bool measurement_prepare(Measurement *measurement, ReplayedTrials trials, const ReplayOptions *options,
                         bool prefers_showmap, Error *error)
{
	*measurement = (Measurement){0};
	Arena *arena = &measurement->arena;
	if (!replay_suits_targets(options, trials, error))
		return false;
	Map shared = shared_folders(trials);
	VEC_EACH (listed, trials) {
		const Trial *trial = listed->trial;
		MeasuredTarget *target = target_named(measurement, trial->label_as_read[ROLE_TARGET]);
		VEC_PUSH(arena, target->trials, (MeasuredTrial){trial, listed->horizon_s, queue_read(arena, trial, &shared)});
		measurement->inputs += VEC_LAST(target->trials).queue.inputs.count;
	}
	map_free(&shared);
	VEC_EACH (target, measurement->targets) {
		SourceBuild *build = &target->build;
		if (!binary_open(arena, &target->binary, options, target->name, error))
			return false;
		bool looks_bare = !target->binary.covered.count && !target->binary.has_afl;
		if (((looks_bare || options->container) && !find_plugins(arena, target, error)) ||
		    !check_kind(measurement, &target->binary, prefers_showmap, error))
			return false;
		target->hash = binary_hash(arena, &target->binary);
		if (measurement->is_source
		        ? !llvm_tools_find(arena, &build->tools, &target->binary, options, error) || !read_catalog(build, error)
		        : !showmap_check(error))
			return false;
	}
	return true;
}

typedef struct TargetRun {
	const Measurement *measurement;
	MeasuredTarget *target;
	const ReplayOptions *options;
	const char *journal;
	Digester digester; /* of what all its trials' results depend on */
	atomic_size_t unfinished;
} TargetRun;

static bool digest_trial(void *context, size_t index, Error *error)
{
	TargetRun *run = context;
	InputList *inputs = &run->target->trials.at[index].queue.inputs;
	size_t listed = inputs->count, kept = 0;
	bool done = inputs_digest(inputs, error);
	VEC_EACH (input, *inputs)
		if (input->size || run->measurement->is_source) /* afl-showmap passes over an empty file */
			inputs->at[kept++] = *input;
	inputs->count = kept;
	run->options->progress->files += listed - kept;
	return done;
}

static void mark_shared(MeasuredTarget *target)
{
	Map first_seen = {0};
	VEC_EACH (trial, target->trials)
		VEC_EACH (input, trial->queue.inputs) {
			MapEntry *entry = map_entry(&first_seen, digest_span(&input->digest));
			if (entry->value)
				input->is_shared = ((QueuedInput *)entry->value)->is_shared = true;
			else
				entry->value = input;
		}
	map_free(&first_seen);
}

static Digest key_of(const TargetRun *run, const MeasuredTrial *trial)
{
	Digester digester = run->digester;
	const double times[] = {known_or(trial->trial->end_s, -1), known_or(trial->horizon_s, -1)};
	digester_add(&digester, times, sizeof times);
	VEC_EACH (input, trial->queue.inputs) {
		digester_add(&digester, input->path, strlen(input->path));
		digester_add(&digester, &(double){known_or(input->time_s, -1)}, sizeof(double));
		digester_add(&digester, &input->digest, sizeof input->digest);
	}
	return digester_finish(&digester);
}

static bool replay_anew(TargetRun *run, MeasuredTrial *trial, Error *error)
{
	const ReplayOptions *options = run->options;
	InputList inputs = trial->queue.inputs;
	bool done;
	if (run->measurement->is_source) {
		/* Where trials are fewer than CPUs, each takes several. */
		size_t running = MAX(MIN(run->unfinished, (size_t)options->jobs), 1);
		SourceRequest request = {inputs, trial->trial->end_s, trial->horizon_s,
		                         (int)(((size_t)options->jobs + running - 1) / running)};
		done = source_replay(&run->target->build, &request, &trial->result, error);
	} else {
		PointList curve = {0};
		done =
		    !inputs.count || showmap_replay(&run->target->binary, inputs, trial->trial->end_s, options, &curve, error);
		if (!inputs.count)
			VEC_PUSH(NULL, curve, (Point){NAN, 0});
		if (curve.count)
			buffer_append(&trial->result, curve.at, curve.count * sizeof *curve.at);
		free(curve.at);
	}
	VEC_EACH (input, inputs)
		trial->fates[input->fate]++;
	return done;
}

static bool may_lack_plugins(const MeasuredTarget *target)
{
	return !target->knows_plugins && profiler_saw_others(target->build.profiler);
}

/* In the journal, the fates come before the result. */
static bool replay_trial(void *context, size_t index, Error *error)
{
	TargetRun *run = context;
	MeasuredTrial *trial = &run->target->trials.at[index];
	if (may_lack_plugins(run->target))
		return true;
	Digest key = key_of(run, trial);
	Buffer entry = {0};
	bool done = true;
	if (journal_get(run->journal, key, &entry) && entry.length > sizeof trial->fates) {
		memcpy(trial->fates, entry.bytes, sizeof trial->fates);
		buffer_append(&trial->result, entry.bytes + sizeof trial->fates, entry.length - sizeof trial->fates);
		trial->was_resumed = true;
		run->options->progress->files += trial->queue.inputs.count;
	} else if (!trial->queue.lack && (done = replay_anew(run, trial, error)) && trial->result.length &&
	           !may_lack_plugins(run->target)) {
		buffer_cut(&entry, 0);
		buffer_append(&entry, trial->fates, sizeof trial->fates);
		buffer_append(&entry, trial->result.bytes, trial->result.length);
		journal_put(run->journal, key, span_of_buffer(&entry));
	}
	buffer_free(&entry);
	run->unfinished--;
	return done;
}

static bool run_target(TargetRun *run, Error *error)
{
	MeasuredTarget *target = run->target;
	const ReplayOptions *options = run->options;
	const int choices[] = {SOURCE_COVERAGE_VERSION, options->timeout_ms, run->measurement->is_source};
	digester_add(&run->digester, PACKAGE_VERSION, strlen(PACKAGE_VERSION));
	digester_add(&run->digester, choices, sizeof choices);
	digester_add(&run->digester, target->hash, strlen(target->hash));
	VEC_EACH (word, target->binary.command)
		digester_add(&run->digester, *word, strlen(*word));
	if (!run_tasks(options, options->jobs, target->trials.count, digest_trial, run, error))
		return false;
	mark_shared(target);
	target->build.profiler = profiler_new(&target->binary, options);
	bool done = run_tasks(options, options->jobs, target->trials.count, replay_trial, run, error) &&
	            (may_lack_plugins(target) || profiler_check_variety(target->build.profiler, error));
	target->saw_other_modules = profiler_saw_others(target->build.profiler);
	profiler_free(target->build.profiler);
	target->build.profiler = NULL;
	return done;
}

static bool begin_anew_with_plugins(Arena *arena, MeasuredTarget *target, Error *error)
{
	VEC_EACH (trial, target->trials) {
		buffer_cut(&trial->result, 0);
		memset(trial->fates, 0, sizeof trial->fates);
	}
	catalog_free(&target->build.catalog);
	target->build.catalog = (Catalog){0};
	if (!find_plugins(arena, target, error))
		return false;
	target->hash = binary_hash(arena, &target->binary);
	return read_catalog(&target->build, error);
}

bool measurement_run(Measurement *measurement, const ReplayOptions *options, const char *journal, Error *error)
{
	VEC_EACH (target, measurement->targets) {
		const TargetRun fresh = {measurement, target, options, journal, digester_new(), target->trials.count};
		TargetRun first = fresh, second = fresh;
		if (!run_target(&first, error))
			return false;
		if (target->saw_other_modules && !target->knows_plugins &&
		    (!begin_anew_with_plugins(&measurement->arena, target, error) || !run_target(&second, error)))
			return false;
	}
	return true;
}

const char *measured_lack(const MeasuredTrial *measured)
{
	return measured->queue.lack ? measured->queue.lack : "each of its inputs crashed or hung";
}

const char *measured_provenance(Arena *arena, const MeasuredTarget *target, const MeasuredTrial *measured)
{
	const Queue *queue = &measured->queue;
	size_t undated = 0;
	VEC_EACH (input, queue->inputs)
		undated += queue->by_file_dates || !known(input->time_s);
	Provenance provenance = {
	    {[DETAIL_REPLAY_BUILD] = target->hash,
	     [DETAIL_INPUTS_LOST] = arena_printf(arena, "%zu", queue->inputs.count - measured->fates[FATE_RAN]),
	     [DETAIL_INPUTS_UNDATED] = arena_printf(arena, "%zu", undated)}};
	provenance_merge(&provenance, measured->trial->provenance, TRIAL_DETAILS);
	return provenance_text(arena, &provenance);
}

void measurement_free(Measurement *measurement)
{
	VEC_EACH (target, measurement->targets) {
		VEC_EACH (trial, target->trials)
			buffer_free(&trial->result);
		catalog_free(&target->build.catalog);
		binary_close(&target->binary);
	}
	arena_free(&measurement->arena);
}
