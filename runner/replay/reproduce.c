#include "runner/replay/reproduce.h"

#include "exporters/atomic_file.h"
#include "importers/format/sanitizer_report.h"
#include "runner/replay/queue.h"

#include <pthread.h>
#include <sys/stat.h>

enum { ATTEMPTS = 3, SYMBOLIZER_ALLOWANCE_S = 120, MOST_REPORT_BYTES = 1 << 20 };

#define SURVIVED "SUMMARY: UndefinedBehaviorSanitizer: "

struct Reproducer {
	const Binary *binary;
	const ReplayOptions *options;
	const char *symbolizer; /* NULL where the sanitizer is left to find one */
	pthread_mutex_t lock;   /* for all below */
	Arena arena;
	Map by_addresses; /* a Reproduction for each stack */
};

Reproducer *reproducer_new(const Binary *binary, const ReplayOptions *options, Error *error)
{
	if (!binary->has_sanitizer && !binary->is_rust) {
		error_set(error, "%s has no sanitizer, so its crashes have no stacks; build it with -g -fsanitize=address",
		          binary->path);
		return NULL;
	}
	Reproducer *reproducer = NEW(Reproducer, 1);
	*reproducer = (Reproducer){binary, options, NULL, PTHREAD_MUTEX_INITIALIZER};
	Arena *arena = &reproducer->arena;
	const char *found = process_find(arena, arena_printf(arena, "llvm-symbolizer-%d", binary->clang_version));
	if (!options->container)
		reproducer->symbolizer = found ? found : process_find(arena, "llvm-symbolizer");
	return reproducer;
}

void reproducer_free(Reproducer *reproducer)
{
	if (!reproducer)
		return;
	map_free(&reproducer->by_addresses);
	arena_free(&reproducer->arena);
	free(reproducer);
}

typedef struct CrashReplay {
	const char *input;
	bool with_names;
	SanitizerReport report;
	CrashOutcome outcome;
	int status;
} CrashReplay;

static void hear(void *report, Span line)
{
	sanitizer_report_read(report, line);
}

/* The sanitizer's own files come last, and so outweigh what the target prints. libFuzzer prints only its headline. */
static void read_logs(Arena *arena, const char *folder, SanitizerReport *report)
{
	InputList logs = inputs_list(arena, folder);
	VEC_EACH (log, logs) {
		Buffer text = {0};
		file_slurp(log->path, MOST_REPORT_BYTES, &text);
		report->past_stack &= report->in_stack;
		Span rest = span_of_buffer(&text), line;
		/* Where the headline of what ended it came apart, the reports that it survived are passed over. */
		for (const char *end; report->crash.kind && !report->in_stack && (end = span_find(rest, SURVIVED));)
			rest = span_after(rest, (size_t)(end - rest.at) + strlen(SURVIVED));
		while (span_next(&rest, '\n', &line))
			sanitizer_report_read(report, line);
		buffer_free(&text);
	}
}

static NameList environment_for(Arena *arena, const Reproducer *reproducer, const CrashReplay *attempt,
                                const char *logs)
{
	static const char *const names[] = {"ASAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"};
	/* afl-fuzz looks for no leaks, and a leak at exit would pass for the crash. */
	const char *defaults = arena_printf(arena, "detect_leaks=%d", strstr(path_base(attempt->input), "leak-") != NULL);
	const char *required = arena_printf(
	    arena,
	    "abort_on_error=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:handle_segv=1:handle_sigbus="
	    "1:"
	    "handle_sigfpe=1:print_stacktrace=1:report_error_type=1:print_summary=1:color=never:stack_trace_format=DEFAULT:"
	    "symbolize=%d:log_path='%s/report'",
	    attempt->with_names, logs);
	NameList environment = {0};
	EACH (name, names, COUNT_OF(names))
		VEC_PUSH(arena, environment,
		         sanitizer_options(arena, reproducer->binary, *name, defaults,
		                           arena_printf(arena, "halt_on_error=%d:%s", !text_starts(*name, "UBSAN"), required)));
	VEC_PUSH(arena, environment, reproducer->binary->has_sanitizer ? "RUST_BACKTRACE=0" : "RUST_BACKTRACE=1");
	VEC_PUSH(arena, environment, "LSAN_OPTIONS");
	VEC_PUSH(arena, environment, "LLVM_PROFILE_FILE=/dev/null");
	const char *given = getenv("ASAN_SYMBOLIZER_PATH");
	if (!given || !*given)
		VEC_PUSH(arena, environment,
		         reproducer->symbolizer ? arena_printf(arena, "ASAN_SYMBOLIZER_PATH=%s", reproducer->symbolizer)
		                                : "ASAN_SYMBOLIZER_PATH");
	return environment;
}

static CrashOutcome outcome_of(ProcessResult result, const SanitizerReport *report)
{
	if (result.ending == ENDING_TIMED_OUT || text_equal(report->crash.kind, KIND_TIMEOUT))
		return OUTCOME_TIMED_OUT;
	/* A fuzzer's build may end at undefined behaviour that this one survives. */
	if (report->crash.kind && (result.ending != ENDING_EXITED || result.code || report->is_undefined))
		return OUTCOME_FOUND;
	return result.ending == ENDING_SIGNALLED ? OUTCOME_NO_REPORT : OUTCOME_NOT_REPRODUCED;
}

static bool run_in(Arena *arena, const Reproducer *reproducer, const char *folder, CrashReplay *attempt, Error *error)
{
	const ReplayOptions *options = reproducer->options;
	const char *copy = input_copy(arena, attempt->input, folder, error),
	           *logs = arena_printf(arena, "%s/.logs", folder);
	if (!copy)
		return false;
	mkdir(logs, 0700);
	ProcessSpec spec = {.environment = environment_for(arena, reproducer, attempt, logs),
	                    .output = "/dev/null",
	                    .hear = hear,
	                    .context = &attempt->report};
	binary_invoke(arena, reproducer->binary, (NameList){&copy, 1, 1}, &spec);
	double deadline_s =
	    process_clock_s() + options->timeout_ms / 1000.0 + (attempt->with_names ? SYMBOLIZER_ALLOWANCE_S : 0);
	ProcessResult result;
	if (!binary_run(arena, reproducer->binary, folder, spec, &deadline_s, &result, error))
		return false;
	read_logs(arena, logs, &attempt->report);
	attempt->outcome = outcome_of(result, &attempt->report);
	attempt->status = result.code;
	return true;
}

/* A crash may hang on addresses or on timing, so it gets several chances. */
static bool run_until_found(const Reproducer *reproducer, CrashReplay *attempt, Error *error)
{
	bool done = true;
	attempt->outcome = OUTCOME_NOT_REPRODUCED;
	for (int i = 0; i < ATTEMPTS && done && attempt->outcome == OUTCOME_NOT_REPRODUCED; i++) {
		Arena arena = {0};
		const char *folder = scratch_folder(&arena, reproducer->options->scratch, error);
		sanitizer_report_clear(&attempt->report);
		done = folder && run_in(&arena, reproducer, folder, attempt, error);
		if (folder)
			remove_tree(folder);
		arena_free(&arena);
	}
	return done;
}

static const char *addresses_of(SanitizerReport *report)
{
	Buffer key = {0};
	buffer_add(&key, report->crash.kind);
	VEC_EACH (frame, report->crash.stack)
		buffer_printf(&key, "\n%s %s", frame->function, frame->place);
	buffer_add(&key, report->assertion);
	return buffer_finish(&key, &report->arena);
}

static bool check_names(const Reproducer *reproducer, const SanitizerReport *report, Error *error)
{
	return !report->lacks_names || reproducer->symbolizer || getenv("ASAN_SYMBOLIZER_PATH") ||
	       error_set(error, "crashes needs llvm-symbolizer, which is not in %s; on Debian and Ubuntu, install llvm",
	                 reproducer->options->container ? "the image" : "PATH");
}

/* Names cost ten times the run, so they are asked for once for each stack of addresses. */
static bool name_frames(Reproducer *reproducer, CrashReplay *bare, Reproduction *result, Error *error)
{
	const char *key = addresses_of(&bare->report);
	pthread_mutex_lock(&reproducer->lock);
	const Reproduction *earlier = map_get(&reproducer->by_addresses, key);
	pthread_mutex_unlock(&reproducer->lock);
	if (earlier) {
		*result = *earlier;
		return true;
	}
	CrashReplay named = {bare->input, true};
	bool done = run_until_found(reproducer, &named, error) && check_names(reproducer, &named.report, error);
	result->outcome = named.outcome;
	if (done && named.outcome == OUTCOME_FOUND) {
		Crash *crash = &named.report.crash;
		/* Memory runs out wherever it is next asked for. */
		if (text_equal(crash->kind, KIND_OUT_OF_MEMORY))
			crash->stack.count = 0;
		pthread_mutex_lock(&reproducer->lock);
		*result = (Reproduction){OUTCOME_FOUND, crash_copy(&reproducer->arena, crash), named.report.lacks_names};
		if (bare->report.crash.stack.count && text_equal(bare->report.crash.kind, crash->kind))
			map_put(&reproducer->by_addresses, key, ARENA_COPY(&reproducer->arena, result, 1));
		pthread_mutex_unlock(&reproducer->lock);
	}
	sanitizer_report_clear(&named.report);
	return done;
}

bool reproduce(Reproducer *reproducer, const char *input, Reproduction *result, Error *error)
{
	CrashReplay bare = {input, false};
	bool done = run_until_found(reproducer, &bare, error);
	*result = (Reproduction){bare.outcome, .status = bare.status};
	if (done && bare.outcome == OUTCOME_FOUND)
		done = name_frames(reproducer, &bare, result, error);
	sanitizer_report_clear(&bare.report);
	return done;
}
