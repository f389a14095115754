#include "runner/replay/binary.h"

#include "exporters/atomic_file.h"
#include "runner/files/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_MARK "@@"
#define LIBFUZZER_SIGN "Running %zd inputs %d time(s) each"

enum { USUAL_LIMIT_MIB = 2048, CONTAINER_START_S = 10 };

static const char *filled(Arena *arena, const char *word, const char *mark, const char *value)
{
	Buffer text = {0};
	for (const char *at; (at = strstr(word, mark)); word = at + strlen(mark))
		buffer_printf(&text, "%.*s%s", (int)(at - word), word, value);
	buffer_add(&text, word);
	return buffer_finish(&text, arena);
}

static bool map_file(const char *path, Span *bytes)
{
	struct stat status;
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0)
		return false;
	void *at = fstat(descriptor, &status) ? MAP_FAILED
	                                      : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
	close(descriptor);
	if (at != MAP_FAILED)
		*bytes = (Span){at, (size_t)status.st_size};
	return at != MAP_FAILED;
}

static void unmap(Span bytes)
{
	if (bytes.at)
		munmap((void *)(uintptr_t)bytes.at, bytes.length); /* NOLINT(performance-no-int-to-ptr) */
}

bool program_is_libfuzzer(const char *path)
{
	Span bytes = {0};
	bool is_libfuzzer = map_file(path, &bytes) && span_find(bytes, LIBFUZZER_SIGN);
	unmap(bytes);
	return is_libfuzzer;
}

static bool has_coverage(Span bytes)
{
	static const char section[] = "\0__llvm_covmap";
	return bytes.at && memmem(bytes.at, bytes.length, section, sizeof section);
}

/* Each runtime is known by a string that it holds. */
static void recognise(Binary *binary)
{
	static const char version[] = "clang version ";
	static const char *const sanitizers[] = {"__asan_init",     "__msan_init",  "__tsan_init",   "__hwasan_init",
	                                         "__ubsan_handle_", "ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS"};
	Span bytes = binary->program.bytes;
	binary->is_rust = span_find(bytes, "RUST_BACKTRACE") != NULL;
	binary->has_afl = span_find(bytes, "__AFL_SHM_ID") != NULL;
	EACH (sign, sanitizers, COUNT_OF(sanitizers))
		binary->has_sanitizer = binary->has_sanitizer || span_find(bytes, *sign);
	binary->is_libfuzzer = span_find(bytes, LIBFUZZER_SIGN) != NULL;
	binary->needs_file = binary->is_libfuzzer || span_find(bytes, "To run the target function on individual input") ||
	                     span_find(bytes, "StandaloneFuzzTargetMain: ");
	const char *at = span_find(bytes, version);
	Span digits = span_after(bytes, at ? (size_t)(at - bytes.at) + strlen(version) : bytes.length);
	for (size_t i = 0; i < MIN(digits.length, 3) && is_digit(digits.at[i]); i++)
		binary->clang_version = 10 * binary->clang_version + (digits.at[i] - '0');
}

static bool is_mounted(const Container *container, const char *path)
{
	VEC_EACH (folder, container->read_only)
		if (path_is_within(path, *folder))
			return true;
	return false;
}

/* One that lies in an image is copied out of it. */
static bool module_open(Arena *arena, const Binary *binary, const char *path, Module *module, Error *error)
{
	const ReplayOptions *options = binary->options;
	*module = (Module){path};
	if (options->container && !is_mounted(options->container, path)) {
		const char *folder = scratch_folder(arena, options->scratch, error),
		           *words[] = {"sh", "-c", "cat \"$(command -v \"$0\" || echo \"$0\")\"", path};
		ProcessResult result;
		if (!folder || !binary_run(arena, binary, folder,
		                           (ProcessSpec){{words, COUNT_OF(words)},
		                                         .output = module->path = arena_printf(arena, "%s/.module", folder)},
		                           &(double){INFINITY}, &result, error))
			return false;
		if (result.ending != ENDING_EXITED || result.code)
			return error_set(error, "cannot read %s in the image %s, which needs sh and cat for that", path,
			                 options->container->image->name);
	}
	return map_file(module->path, &module->bytes) || error_set(error, "cannot read %s: %s", path, strerror(errno));
}

/* It runs in another folder. A bare word may be no path, so it stays as it is, and its name is linked there. */
static const char *portable(Arena *arena, Binary *binary, const char *word)
{
	const char *sign = strchr(word, '='), *path = sign && access(word, F_OK) ? sign + 1 : word;
	if (*path == '/' || access(path, F_OK))
		return word;
	if (strchr(path, '/') || *path == '.')
		return arena_printf(arena, "%.*s%s/%s", (int)(path - word), word,
		                    path_absolute(arena, path_folder(arena, path)), path_base(path));
	VEC_PUSH(arena, binary->links, path);
	return word;
}

typedef struct Loaded {
	Arena *arena;
	NameList paths;
} Loaded;

/* "libx.so => ./libx.so (0x7f)" as the loader lists them, or "calling init: /lib/libx.so" as it opens them. */
static void hear_loader(void *context, Span line)
{
	Loaded *loaded = context;
	const char *init = span_find(line, "calling init: "), *end = span_find(line, " (0x"),
	           *arrow = span_find(line, " => ");
	if (init)
		VEC_PUSH(loaded->arena, loaded->paths, arena_string(loaded->arena, init + strlen("calling init: ")));
	else if (end && *line.at == '\t') {
		const char *start = arrow && arrow < end ? arrow + strlen(" => ") : line.at + 1;
		VEC_PUSH(loaded->arena, loaded->paths, arena_span(loaded->arena, start, (size_t)MAX(end - start, 0)));
	}
}

static bool is_known_module(const Binary *binary, Span bytes)
{
	VEC_EACH (module, binary->covered)
		if (module->bytes.length == bytes.length && !memcmp(module->bytes.at, bytes.at, bytes.length))
			return true;
	return false;
}

static void add_libraries(Arena *arena, Binary *binary, NameList paths)
{
	names_sort(&paths);
	VEC_EACH (path, paths) {
		const char *name = *path + (text_starts(*path, "./") ? 2 : 0);
		if (*name != '/' && *name != '.' && !access(name, F_OK))
			VEC_PUSH(arena, binary->links, arena_span(arena, name, strcspn(name, "/")));
		Module module;
		if (!**path || !module_open(arena, binary, path_absolute(arena, *path), &module, &(Error){0}))
			continue;
		if (has_coverage(module.bytes) && !is_known_module(binary, module.bytes))
			VEC_PUSH(arena, binary->covered, module);
		else
			unmap(module.bytes);
	}
}

static bool has_loader(const Binary *binary)
{
	return span_find((Span){binary->program.bytes.at, MIN(binary->program.bytes.length, 4096)}, "/ld-linux");
}

/* The loader lists them and runs nothing. It does so in our folder, from which a path in the program may lead. */
static void add_linked_libraries(Arena *arena, Binary *binary)
{
	Loaded loaded = {arena};
	ProcessSpec spec = {{binary->command.at, 1}, .hear = hear_loader, .context = &loaded};
	VEC_EACH (variable, binary->environment)
		VEC_PUSH(arena, spec.environment, *variable);
	VEC_PUSH(arena, spec.environment, "LD_TRACE_LOADED_OBJECTS=1");
	process_run(&spec, &(double){INFINITY}, &binary->options->progress->cancelled, &(ProcessResult){0}, NULL);
	add_libraries(arena, binary, loaded.paths);
}

bool binary_open(Arena *arena, Binary *binary, const ReplayOptions *options, const char *target, Error *error)
{
	*binary = (Binary){options, .path = filled(arena, options->command.at[0], "{target}", target)};
	const char *found = process_find(arena, binary->path);
	if (!found && !(options->container && (*binary->path == '/' || !strchr(binary->path, '/'))))
		return error_set(error, "%s is not a program that can be run%s", binary->path,
		                 strchr(binary->path, '/') ? "" : "; for one in this folder, write ./ before it");
	VEC_EACH (word, options->command)
		VEC_PUSH(arena, binary->command, portable(arena, binary, filled(arena, *word, "{target}", target)));
	VEC_EACH (variable, options->environment)
		VEC_PUSH(arena, binary->environment, portable(arena, binary, *variable));
	if (!module_open(arena, binary, options->container ? binary->command.at[0] : found, &binary->program, error))
		return false;
	recognise(binary);
	if (has_coverage(binary->program.bytes))
		VEC_PUSH(arena, binary->covered, binary->program);
	if (has_loader(binary) && !options->container)
		add_linked_libraries(arena, binary);
	return true;
}

bool binary_find_plugins(Arena *arena, Binary *binary, const char *input, Error *error)
{
	if (!has_loader(binary))
		return true;
	const char *folder = scratch_folder(arena, binary->options->scratch, error),
	           *copy = folder ? input_copy(arena, input, folder, error) : NULL;
	if (!copy)
		return false;
	Loaded loaded = {arena};
	ProcessSpec spec = {.output = "/dev/null", .hear = hear_loader, .context = &loaded};
	binary_invoke(arena, binary, (NameList){&copy, 1, 1}, &spec);
	VEC_PUSH(arena, spec.environment, "LD_DEBUG=libs");
	bool done =
	    binary_run(arena, binary, folder, spec, &(double){process_clock_s() + binary->options->timeout_ms / 1000.0},
	               &(ProcessResult){0}, error);
	add_libraries(arena, binary, loaded.paths);
	return done;
}

const char *binary_hash(Arena *arena, const Binary *binary)
{
	const char *hash = sha256_of(arena, binary->program.bytes);
	VEC_EACH (module, binary->covered)
		if (module->bytes.at != binary->program.bytes.at)
			hash = sha256_of(arena, span_of(arena_printf(arena, "%s%s", hash, sha256_of(arena, module->bytes))));
	return hash;
}

void binary_close(Binary *binary)
{
	VEC_EACH (module, binary->covered)
		if (module->bytes.at != binary->program.bytes.at)
			unmap(module->bytes);
	unmap(binary->program.bytes);
	binary->program.bytes = (Span){0};
	binary->covered.count = 0;
}

void binary_invoke(Arena *arena, const Binary *binary, NameList files, ProcessSpec *spec)
{
	bool named = false;
	spec->command = (NameList){0};
	VEC_EACH (word, binary->command) {
		bool is_marked = strstr(*word, FILE_MARK) != NULL;
		if (binary->is_libfuzzer && text_equal(*word, FILE_MARK))
			continue;
		VEC_PUSH(arena, spec->command, is_marked ? filled(arena, *word, FILE_MARK, files.at[0]) : *word);
		named |= is_marked;
	}
	if (binary->is_libfuzzer || (binary->needs_file && !named))
		VEC_EACH (file, files)
			VEC_PUSH(arena, spec->command, *file);
	else if (!named)
		spec->input = files.at[0];
}

/* The user's own `ulimit -d` stands in its place. */
static size_t limit_mib(void)
{
	struct rlimit limit;
	return !getrlimit(RLIMIT_DATA, &limit) && limit.rlim_cur != RLIM_INFINITY ? (size_t)(limit.rlim_cur >> 20)
	                                                                          : USUAL_LIMIT_MIB;
}

bool binary_confine(Arena *arena, const Binary *binary, const char *folder, ProcessSpec *spec, Error *error)
{
	NameList environment = {0};
	VEC_PUSH(arena, environment, arena_printf(arena, "TMPDIR=%s", folder));
	VEC_EACH (variable, binary->environment)
		VEC_PUSH(arena, environment, *variable);
	VEC_EACH (variable, spec->environment)
		VEC_PUSH(arena, environment, *variable);
	spec->environment = environment;
	spec->folder = folder;
	spec->most_bytes = binary->has_sanitizer ? 0 : limit_mib() << 20;
	VEC_EACH (name, binary->links)
		(void)!symlink(path_absolute(arena, *name), arena_printf(arena, "%s/%s", folder, *name));
	if (!binary->options->container)
		return true;
	Container container = *binary->options->container;
	container.writable = (NameList){&folder, 1, 1};
	container.scratch = folder;
	return container_enclose(arena, &container, spec, error);
}

static void keep_last_line(void *last, Span line)
{
	if (line.length)
		error_set(last, "%.400s", line.at);
}

bool binary_run(Arena *arena, const Binary *binary, const char *folder, ProcessSpec spec, double *deadline_s,
                ProcessResult *result, Error *error)
{
	const ReplayOptions *options = binary->options;
	Error last = {""};
	*deadline_s += options->container ? CONTAINER_START_S : 0;
	if (options->container && !spec.hear) {
		spec.hear = keep_last_line;
		spec.context = &last;
	}
	if (!binary_confine(arena, binary, folder, &spec, error) ||
	    !process_run(&spec, deadline_s, &options->progress->cancelled, result, error))
		return false;
	if (options->container && result->ending == ENDING_EXITED && result->code >= 125 && result->code <= 127)
		return error_set(error, "%s cannot be started in the image %s (status %d). %s", binary->path,
		                 options->container->image->name, result->code, last.message);
	/* An engine tells of a signal as a shell does. */
	if (options->container && result->ending == ENDING_EXITED && result->code > 128 && result->code < 160)
		*result = (ProcessResult){ENDING_SIGNALLED, result->code - 128};
	return result->ending != ENDING_CANCELLED || error_interrupted(error);
}

const char *input_copy(Arena *arena, const char *path, const char *folder, Error *error)
{
	const char *copy = arena_printf(arena, "%s/%s", folder, path_base(path));
	Buffer content = {0};
	StagedFile staged;
	bool done =
	    (file_slurp(path, SIZE_MAX, &content) || error_set(error, "cannot read %s: %s", path, strerror(errno))) &&
	    file_stage(&staged, copy, span_of_buffer(&content), false, error) && file_commit(&staged, error);
	buffer_free(&content);
	return done ? copy : NULL;
}

const char *sanitizer_options(Arena *arena, const Binary *binary, const char *name, const char *defaults,
                              const char *required)
{
	const char *own = getenv(name), *assignment = arena_printf(arena, "%s=", name);
	VEC_EACH (variable, binary->environment)
		own = text_starts(*variable, assignment) ? *variable + strlen(assignment) : own;
	return arena_printf(arena, "%shard_rss_limit_mb=%zu:%s:%s:%s", assignment, limit_mib(), defaults, own ? own : "",
	                    required);
}
