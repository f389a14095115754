#include "runner/replay/profiler.h"

#include "exporters/atomic_file.h"
#include "runner/replay/digest.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SHARED_BYTES = 256 << 20, START_ALLOWANCE_S = 60 };

/* The result of inputs that several trials have. */
typedef struct SharedRun {
	bool ended, usable;
	Counts counts;
	Fate *fates;
} SharedRun;

struct Profiler {
	const Binary *binary;
	const ReplayOptions *options;
	pthread_mutex_t lock; /* for all below */
	pthread_cond_t run_ended;
	Arena arena;
	const char *folder; /* ours, which a harness may leave */
	Profile layout;
	Map others; /* the names of the profiles of other modules */
	Map shared;
	size_t shared_bytes;
};

Profiler *profiler_new(const Binary *binary, const ReplayOptions *options)
{
	Profiler *profiler = NEW(Profiler, 1);
	*profiler = (Profiler){binary, options, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
	char *folder = getcwd(NULL, 0);
	profiler->folder = arena_string(&profiler->arena, folder ? folder : ".");
	free(folder);
	return profiler;
}

void profiler_free(Profiler *profiler)
{
	if (!profiler)
		return;
	EACH (entry, profiler->shared.entries, profiler->shared.capacity)
		if (entry->value)
			free(((SharedRun *)entry->value)->counts.at);
	map_free(&profiler->shared);
	map_free(&profiler->others);
	arena_free(&profiler->arena);
	free(profiler);
}

const Profile *profiler_layout(const Profiler *profiler)
{
	return &profiler->layout;
}

bool profiler_saw_others(const Profiler *profiler)
{
	return profiler->others.count > 0;
}

static bool spans_equal(Span a, Span b)
{
	return a.length == b.length && !memcmp(a.at, b.at, a.length);
}

/* A profile is the binary's own if it has the names of its functions, and as many counters as the first such. */
static bool is_own(Profiler *profiler, const Profile *profile, const char *name)
{
	Span binary = profiler->binary->bytes;
	Profile *layout = &profiler->layout;
	pthread_mutex_lock(&profiler->lock);
	if (!layout->version && !map_get(&profiler->others, name) && profile->names.length &&
	    memmem(binary.at, binary.length, profile->names.at, profile->names.length))
		profile_parse(
		    (Span){arena_span(&profiler->arena, profile->bytes.at, profile->bytes.length), profile->bytes.length},
		    layout);
	bool own = layout->version && spans_equal(layout->names, profile->names) &&
	           layout->counters.length == profile->counters.length;
	if (!own)
		map_add(&profiler->others, name);
	pthread_mutex_unlock(&profiler->lock);
	return own;
}

/* One process. */
typedef struct ProfiledRun {
	const ReplayOptions *options;
	NameList files;
	size_t started, executed; /* as libFuzzer tells */
	double deadline_s;
	char last_words[200];
	Fate fate;
} ProfiledRun;

static bool take_profiles(Arena *arena, Profiler *profiler, const char *folder, ProfiledRun *attempt, Counts *sum,
                          Error *error)
{
	const char *binary = profiler->binary->path;
	InputList files = inputs_list(arena, folder);
	size_t foreign = 0;
	bool readable = true;
	attempt->fate = FATE_NO_PROFILE;
	VEC_EACH (file, files) {
		Buffer bytes = {0};
		Profile profile;
		file_slurp(file->path, SIZE_MAX, &bytes);
		ProfileState state = profile_parse(span_of_buffer(&bytes), &profile);
		readable &= state != PROFILE_UNKNOWN_FORMAT;
		if (state == PROFILE_WHOLE && is_own(profiler, &profile, path_base(file->path))) {
			Counts counts = profile_counts(&profile);
			counts_add(sum, counts);
			free(counts.at);
			attempt->fate = FATE_RAN;
		} else {
			foreign += state == PROFILE_WHOLE;
		}
		buffer_free(&bytes);
	}
	if (attempt->fate == FATE_RAN)
		return true;
	if (!readable)
		return error_set(
		    error,
		    "%s writes a profile that fuzzstat cannot read; it knows LLVM's raw versions 5 to 10, from 64-bit builds",
		    binary);
	return !foreign || foreign < files.count ||
	       error_set(error, "the profile does not match %s; was it rebuilt, or does it start another program?", binary);
}

/* The timeout is for each input, so it starts anew whenever libFuzzer begins or ends one. */
static void hear_libfuzzer(void *context, Span line)
{
	ProfiledRun *attempt = context;
	if (attempt->started < attempt->files.count && span_find(line, "Running: ") &&
	    span_find(line, attempt->files.at[attempt->started])) {
		attempt->started++;
		attempt->deadline_s = process_clock_s() + attempt->options->timeout_ms / 1000.0;
	} else if (attempt->executed < attempt->started && span_find(line, "Executed ") &&
	           span_find(line, attempt->files.at[attempt->started - 1])) {
		attempt->executed = attempt->started;
		attempt->deadline_s = process_clock_s() + START_ALLOWANCE_S;
	} else if (!attempt->started && line.length) {
		snprintf(attempt->last_words, sizeof attempt->last_words, "%s", line.at);
	}
}

static bool name_files(Arena *arena, Profiler *profiler, const char *folder, const QueuedInput *inputs, size_t count,
                       ProfiledRun *attempt, Error *error)
{
	for (const QueuedInput *input = inputs; input < inputs + count; input++) {
		const char *path = !profiler->binary->is_libfuzzer ? input_copy(arena, input->path, folder, error)
		                   : *input->path == '/'           ? input->path
		                                         : arena_printf(arena, "%s/%s", profiler->folder, input->path);
		if (!path)
			return false;
		VEC_PUSH(arena, attempt->files, path);
	}
	return true;
}

static bool run_in(Arena *arena, Profiler *profiler, const char *folder, ProfiledRun *attempt, Counts *sum,
                   Error *error)
{
	static const char *const sanitizers[] = {"ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS"};
	const Binary *binary = profiler->binary;
	const char *profiles = arena_printf(arena, "%s/.profiles", folder);
	ProcessSpec spec = {
	    .output = "/dev/null", .hear = binary->is_libfuzzer ? hear_libfuzzer : NULL, .context = attempt};
	binary_invoke(arena, binary, attempt->files, &spec);
	mkdir(profiles, 0700);
	/* %m gives each module a file of its own, to which the processes of a fork add. */
	VEC_PUSH(arena, spec.environment, arena_printf(arena, "LLVM_PROFILE_FILE=%s/%%m", profiles));
	EACH (name, sanitizers, COUNT_OF(sanitizers))
		VEC_PUSH(arena, spec.environment, sanitizer_options(arena, *name, "detect_leaks=0", "symbolize=0"));
	/* libFuzzer clears 20 MB as it starts, which in small pages takes longer than a whole batch. */
	if (binary->is_libfuzzer && !getenv("GLIBC_TUNABLES"))
		VEC_PUSH(arena, spec.environment, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
	attempt->deadline_s =
	    process_clock_s() + (binary->is_libfuzzer ? START_ALLOWANCE_S : profiler->options->timeout_ms / 1000.0);
	ProcessResult result;
	if (!process_run(&spec, &attempt->deadline_s, &profiler->options->progress->cancelled, &result, error))
		return false;
	if (result.ending == ENDING_CANCELLED)
		return error_interrupted(error);
	if (binary->is_libfuzzer && !attempt->started)
		return error_set(error, "%s ended before its first input; its last words were: %s", binary->path,
		                 attempt->last_words);
	attempt->fate = result.ending == ENDING_TIMED_OUT ? FATE_HUNG : FATE_CRASHED;
	if (result.ending != ENDING_EXITED || (binary->is_libfuzzer && attempt->executed < attempt->files.count))
		return true;
	bool done = take_profiles(arena, profiler, profiles, attempt, sum, error);
	/* A sanitizer ends the program with a status, as one that rejects its input does, but leaves no profile. */
	if (attempt->fate == FATE_NO_PROFILE && result.code && binary->has_sanitizer)
		attempt->fate = FATE_CRASHED;
	return done;
}

static bool attempt_run(Profiler *profiler, const QueuedInput *inputs, size_t count, ProfiledRun *attempt, Counts *sum,
                        Error *error)
{
	Arena arena = {0};
	*attempt = (ProfiledRun){profiler->options};
	const char *folder = scratch_folder(&arena, profiler->options->scratch, error);
	bool done = folder && name_files(&arena, profiler, folder, inputs, count, attempt, error) &&
	            run_in(&arena, profiler, folder, attempt, sum, error);
	if (folder)
		remove_tree(folder);
	arena_free(&arena);
	return done;
}

/* A failure loses the whole process's counts, so the others run again without the culprit. */
static bool run_apart(Profiler *profiler, QueuedInput *inputs, size_t count, Counts *sum, Error *error)
{
	while (count) {
		ProfiledRun attempt;
		if (!attempt_run(profiler, inputs, count, &attempt, sum, error))
			return false;
		if (attempt.fate == FATE_RAN || count == 1) {
			for (size_t i = 0; i < count; i++)
				inputs[i].fate = attempt.fate;
			return true;
		}
		bool has_culprit = attempt.executed < attempt.started;
		size_t before = has_culprit ? attempt.executed : count / 2;
		if (!run_apart(profiler, inputs, before, sum, error))
			return false;
		inputs += before;
		count -= before;
		if (!has_culprit)
			continue;
		/* What ran before it may be to blame, so it gets a process of its own. */
		inputs->fate = attempt.fate;
		if (before && !run_apart(profiler, inputs, 1, sum, error))
			return false;
		inputs++;
		count--;
	}
	return true;
}

/* NULL where they are not worth keeping. With `is_new`, the caller must run them; else another has. */
static SharedRun *claim_shared(Profiler *profiler, const QueuedInput *inputs, size_t count, bool *is_new)
{
	Digester digester = digester_new();
	for (const QueuedInput *input = inputs; input < inputs + count; input++) {
		if (!input->is_shared)
			return NULL;
		digester_add(&digester, &input->digest, sizeof input->digest);
	}
	Digest key = digester_finish(&digester);
	pthread_mutex_lock(&profiler->lock);
	SharedRun *run = map_find(&profiler->shared, digest_span(&key));
	*is_new = !run;
	if (!run && profiler->shared_bytes < MOST_SHARED_BYTES) {
		run = map_entry(&profiler->shared, digest_span(&key))->value = ARENA_NEW(&profiler->arena, SharedRun, 1);
		run->fates = ARENA_NEW(&profiler->arena, Fate, count);
	}
	while (!*is_new && !run->ended)
		pthread_cond_wait(&profiler->run_ended, &profiler->lock);
	pthread_mutex_unlock(&profiler->lock);
	return run;
}

bool profiler_run(Profiler *profiler, QueuedInput *inputs, size_t count, Counts *sum, Error *error)
{
	bool is_new = false;
	SharedRun *run = claim_shared(profiler, inputs, count, &is_new);
	if (!run || (!is_new && !run->usable))
		return run_apart(profiler, inputs, count, sum, error);
	if (is_new) {
		run->usable = run_apart(profiler, inputs, count, &run->counts, error);
		for (size_t i = 0; i < count; i++)
			run->fates[i] = inputs[i].fate;
		pthread_mutex_lock(&profiler->lock);
		run->ended = true;
		profiler->shared_bytes += run->counts.capacity * sizeof(Counter);
		pthread_cond_broadcast(&profiler->run_ended);
		pthread_mutex_unlock(&profiler->lock);
	}
	for (size_t i = 0; i < count; i++)
		inputs[i].fate = run->fates[i];
	counts_add(sum, run->counts);
	return run->usable;
}
