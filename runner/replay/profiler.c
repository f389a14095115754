#include "runner/replay/profiler.h"

#include "exporters/atomic_file.h"
#include "runner/replay/digest.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SHARED_BYTES = 256 << 20, START_ALLOWANCE_S = 60, ENOUGH_ALIKE = 64 };

/* A counter's slot is its place in its module, after this many for each module before. */
#define MODULE_SLOTS ((size_t)1 << 40)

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
	const char *folder; /* ours, which it does not run in */
	Profile *layouts;   /* the first profile of each module */
	ProfileFunctions functions;
	size_t alike; /* the runs, as long as all have the outcome of the first */
	uint64_t outcome;
	int status;
	bool has_varied;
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
	profiler->layouts = ARENA_NEW(&profiler->arena, Profile, binary->covered.count);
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

ProfileFunctions profiler_functions(Profiler *profiler)
{
	pthread_mutex_lock(&profiler->lock);
	ProfileFunctions functions = profiler->functions;
	pthread_mutex_unlock(&profiler->lock);
	return functions;
}

/* llvm-profdata reads raw profiles that follow one another. */
void profiler_write(Profiler *profiler, Counts counts, Buffer *out)
{
	pthread_mutex_lock(&profiler->lock);
	for (size_t module = 0; module < profiler->binary->covered.count; module++) {
		Counts own = {0};
		VEC_EACH (counter, counts)
			if (counter->slot / MODULE_SLOTS == module)
				VEC_PUSH(NULL, own, (Counter){counter->slot % MODULE_SLOTS, counter->value});
		if (profiler->layouts[module].version)
			profile_write(&profiler->layouts[module], own, out);
		while (out->length % sizeof(uint64_t))
			buffer_add_char(out, 0);
		free(own.at);
	}
	pthread_mutex_unlock(&profiler->lock);
}

bool profiler_check_variety(const Profiler *profiler, Error *error)
{
	return profiler->has_varied || profiler->alike < 2 || !profiler->status || profiler->options->trusts_command ||
	       error_set(
	           error,
	           "%s ends with status %d and runs the same code on every input, so it seems not to read them; check its "
	           "arguments, where @@ stands for the input, or add " TRUST_OPTION " if that is meant",
	           profiler->binary->path, profiler->status);
}

static bool note_outcome(Profiler *profiler, int status, Counts counts, Error *error)
{
	uint64_t outcome = hash_bytes((uint64_t)status, counts.at, counts.count * sizeof *counts.at);
	pthread_mutex_lock(&profiler->lock);
	profiler->has_varied |= profiler->alike++ && outcome != profiler->outcome;
	profiler->outcome = outcome;
	profiler->status = status;
	bool may_go_on = profiler->alike < ENOUGH_ALIKE || profiler_check_variety(profiler, error);
	pthread_mutex_unlock(&profiler->lock);
	return may_go_on;
}

bool profiler_saw_others(Profiler *profiler)
{
	pthread_mutex_lock(&profiler->lock);
	bool saw = profiler->others.count > 0;
	pthread_mutex_unlock(&profiler->lock);
	return saw;
}

static bool spans_equal(Span a, Span b)
{
	return a.length == b.length && !memcmp(a.at, b.at, a.length);
}

static void adopt_layout(Profiler *profiler, size_t module, const Profile *profile)
{
	Profile *layout = &profiler->layouts[module];
	profile_parse((Span){arena_span(&profiler->arena, profile->bytes.at, profile->bytes.length), profile->bytes.length},
	              layout);
	for (size_t i = 0; i < profile_function_count(layout); i++) {
		ProfileFunction function = profile_function(layout, i);
		VEC_PUSH(&profiler->arena, profiler->functions,
		         (ProfileFunction){function.name_hash, module * MODULE_SLOTS + function.slot});
	}
}

/* A profile is a module's if it has the names of its functions, and as many counters as the first such. Else -1. */
static long module_of(Profiler *profiler, const Profile *profile, const char *name)
{
	long found = -1, count = (long)profiler->binary->covered.count;
	pthread_mutex_lock(&profiler->lock);
	for (long module = 0; module < count; module++)
		if (profiler->layouts[module].version && spans_equal(profiler->layouts[module].names, profile->names) &&
		    profiler->layouts[module].counters.length == profile->counters.length)
			found = module;
	for (long module = 0; found < 0 && module < count && !map_get(&profiler->others, name); module++) {
		Span bytes = profiler->binary->covered.at[module].bytes;
		if (!profiler->layouts[module].version && profile->names.length &&
		    memmem(bytes.at, bytes.length, profile->names.at, profile->names.length))
			adopt_layout(profiler, (size_t)(found = module), profile);
	}
	if (found < 0 && profile->names.length)
		map_add(&profiler->others, name);
	pthread_mutex_unlock(&profiler->lock);
	return found;
}

/* One process. */
typedef struct ProfiledRun {
	double timeout_s;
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
		long module = state == PROFILE_WHOLE ? module_of(profiler, &profile, path_base(file->path)) : -1;
		if (module >= 0) {
			Counts counts = profile_counts(&profile);
			VEC_EACH (counter, counts)
				counter->slot += (size_t)module * MODULE_SLOTS;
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
		attempt->deadline_s = process_clock_s() + attempt->timeout_s;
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
		VEC_PUSH(arena, spec.environment, sanitizer_options(arena, binary, *name, "detect_leaks=0", "symbolize=0"));
	/* libFuzzer clears 20 MB as it starts, which in small pages takes longer than a whole batch. */
	if (binary->is_libfuzzer && !getenv("GLIBC_TUNABLES"))
		VEC_PUSH(arena, spec.environment, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
	attempt->deadline_s = process_clock_s() + (binary->is_libfuzzer ? START_ALLOWANCE_S : attempt->timeout_s);
	ProcessResult result;
	if (!binary_run(arena, binary, folder, spec, &attempt->deadline_s, &result, error))
		return false;
	if (binary->is_libfuzzer && !attempt->started)
		return error_set(error, "%s ended before its first input; its last words were: %s", binary->path,
		                 attempt->last_words);
	attempt->fate = result.ending == ENDING_TIMED_OUT ? FATE_HUNG : FATE_CRASHED;
	if (result.ending != ENDING_EXITED || (binary->is_libfuzzer && attempt->executed < attempt->files.count))
		return true;
	Counts counts = {0};
	bool done = take_profiles(arena, profiler, profiles, attempt, &counts, error) &&
	            (attempt->fate != FATE_RAN || note_outcome(profiler, result.code, counts, error));
	counts_add(sum, counts);
	free(counts.at);
	/* A sanitizer ends the program with a status, as one that rejects its input does, but leaves no profile. */
	if (attempt->fate == FATE_NO_PROFILE && result.code && binary->has_sanitizer)
		attempt->fate = FATE_CRASHED;
	return done;
}

static bool attempt_run(Profiler *profiler, const QueuedInput *inputs, size_t count, ProfiledRun *attempt, Counts *sum,
                        Error *error)
{
	Arena arena = {0};

	const char *folder = scratch_folder(&arena, profiler->options->scratch, error);
	bool done = folder && name_files(&arena, profiler, folder, inputs, count, attempt, error) &&
	            run_in(&arena, profiler, folder, attempt, sum, error);
	if (folder)
		remove_tree(folder);
	arena_free(&arena);
	return done;
}

/* On a busy machine, or this slower build, an input may only need more time. */
static bool run_alone(Profiler *profiler, QueuedInput *input, bool has_hung, Counts *sum, Error *error)
{
	ProfiledRun attempt = {profiler->options->timeout_ms / 1000.0 * (has_hung ? PATIENCE : 1)};
	if (!attempt_run(profiler, input, 1, &attempt, sum, error))
		return false;
	input->fate = attempt.fate;
	return has_hung || attempt.fate != FATE_HUNG || run_alone(profiler, input, true, sum, error);
}

/* A failure loses the whole process's counts, so the others run again without the culprit. */
static bool run_apart(Profiler *profiler, QueuedInput *inputs, size_t count, Counts *sum, Error *error)
{
	while (count > 1) {
		ProfiledRun attempt = {profiler->options->timeout_ms / 1000.0};
		if (!attempt_run(profiler, inputs, count, &attempt, sum, error))
			return false;
		if (attempt.fate == FATE_RAN) {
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
		if ((before || attempt.fate == FATE_HUNG) &&
		    !run_alone(profiler, inputs, attempt.fate == FATE_HUNG, sum, error))
			return false;
		inputs++;
		count--;
	}
	return !count || run_alone(profiler, inputs, false, sum, error);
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
