#include "runner/replay/binary.h"

#include "exporters/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_MARK "@@"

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

/* Each runtime is known by a string that it holds. */
static void recognise(Binary *binary)
{
	static const char section[] = "\0__llvm_covmap", version[] = "clang version ";
	static const char *const sanitizers[] = {"__asan_init",     "__msan_init",  "__tsan_init",   "__hwasan_init",
	                                         "__ubsan_handle_", "ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS"};
	Span bytes = binary->bytes;
	binary->has_coverage = memmem(bytes.at, bytes.length, section, sizeof section) != NULL;
	binary->has_afl = span_find(bytes, "__AFL_SHM_ID") != NULL;
	EACH (sign, sanitizers, COUNT_OF(sanitizers))
		binary->has_sanitizer = binary->has_sanitizer || span_find(bytes, *sign);
	binary->is_libfuzzer = span_find(bytes, "Running %zd inputs %d time(s) each") != NULL;
	binary->needs_file = binary->is_libfuzzer || span_find(bytes, "To run the target function on individual input") ||
	                     span_find(bytes, "StandaloneFuzzTargetMain: ");
	const char *at = span_find(bytes, version);
	Span digits = span_after(bytes, at ? (size_t)(at - bytes.at) + strlen(version) : bytes.length);
	for (size_t i = 0; i < MIN(digits.length, 3) && is_digit(digits.at[i]); i++)
		binary->clang_version = 10 * binary->clang_version + (digits.at[i] - '0');
}

bool binary_open(Arena *arena, Binary *binary, NameList pattern, const char *target, Error *error)
{
	*binary = (Binary){0};
	VEC_EACH (word, pattern)
		VEC_PUSH(arena, binary->command, filled(arena, *word, "{target}", target));
	const char *name = binary->command.at[0];
	if (!(binary->path = process_find(arena, name)))
		return error_set(error, "%s is not a program that can be run%s", name,
		                 strchr(name, '/') ? "" : "; for one in this folder, write ./ before it");
	if (!map_file(binary->path, &binary->bytes))
		return error_set(error, "cannot read %s: %s", binary->path, strerror(errno));
	recognise(binary);
	return true;
}

void binary_close(Binary *binary)
{
	if (binary->bytes.at)
		munmap((void *)(uintptr_t)binary->bytes.at, binary->bytes.length); /* NOLINT(performance-no-int-to-ptr) */
	binary->bytes = (Span){0};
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

const char *sanitizer_options(Arena *arena, const char *name, const char *defaults, const char *required)
{
	const char *own = getenv(name);
	return arena_printf(arena, "%s=%s:%s:%s", name, defaults, own ? own : "", required);
}
