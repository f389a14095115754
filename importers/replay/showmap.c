#include "importers/replay/showmap.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char program[] = "afl-showmap";

static bool is_executable(const char *path)
{
	struct stat status;
	return !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK);
}

static const char *find_program(Arena *arena, const char *name)
{
	if (strchr(name, '/'))
		return is_executable(name) ? name : NULL;
	const char *search = getenv("PATH");
	NameList folders = names_split(arena, search ? search : "/usr/bin:/bin", ':');
	VEC_EACH (folder, folders) {
		const char *path = arena_printf(arena, "%s/%s", *folder, name);
		if (is_executable(path))
			return path;
	}
	return NULL;
}

/* AFL's runtime, which every instrumented binary holds, names its shared memory so. */
static bool is_instrumented(const char *path)
{
	struct stat status;
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	void *bytes = descriptor >= 0 && !fstat(descriptor, &status)
	                  ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
	                  : MAP_FAILED;
	bool found = bytes != MAP_FAILED && span_find((Span){bytes, (size_t)status.st_size}, "__AFL_SHM_ID");
	if (bytes != MAP_FAILED)
		munmap(bytes, (size_t)status.st_size);
	if (descriptor >= 0)
		close(descriptor);
	return found;
}

bool showmap_check(Arena *arena, NameList command, Error *error)
{
	if (!find_program(arena, program))
		return error_set(error, "measure needs afl-showmap, which is not in PATH; on Debian and Ubuntu, install afl++");
	const char *binary = find_program(arena, command.at[0]);
	if (!binary)
		return error_set(error, "%s is not a program that can be run%s", command.at[0],
		                 strchr(command.at[0], '/') ? "" : "; for one in this folder, write ./ before it");
	return is_instrumented(binary) ||
	       error_set(error, "%s is not instrumented for AFL; build it with afl-clang-fast", binary);
}

static char **copy_words(Arena *arena, NameList words)
{
	char **copy = ARENA_NEW(arena, char *, words.count + 1);
	for (size_t i = 0; i < words.count; i++)
		copy[i] = arena_string(arena, words.at[i]);
	return copy;
}

/* In a process group of its own, so that a cancelled run takes its target with it. */
static int start(Arena *arena, const ShowmapRun *run, int output, pid_t *child)
{
	const char *const options[] = {program,   "-e", "-i",   run->inputs, "-o",
	                               run->maps, "-m", "none", "-t",        arena_printf(arena, "%d", run->timeout_ms),
	                               "--"};
	NameList words = {0}, environment = {0};
	EACH (option, options, COUNT_OF(options))
		VEC_PUSH(arena, words, *option);
	VEC_EACH (word, run->command)
		VEC_PUSH(arena, words, *word);
	VEC_PUSH(arena, environment, "AFL_PRINT_FILENAMES=1");
	for (char **variable = environ; *variable; variable++)
		if (!text_starts(*variable, "AFL_QUIET=") && !text_starts(*variable, "AFL_PRINT_FILENAMES="))
			VEC_PUSH(arena, environment, *variable);

	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
	int cause =
	    posix_spawnp(child, program, &actions, &attributes, copy_words(arena, words), copy_words(arena, environment));
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return cause;
}

/* It names each input before it runs it, and says so afterwards if that went wrong. */
typedef struct Listener {
	Buffer line, input, abort_message;
} Listener;

static void hear_line(ShowmapRun *run, Listener *listener)
{
	const char *line = buffer_text(&listener->line), *named = strstr(line, "Processing "),
	           *fatal = strstr(line, "PROGRAM ABORT");
	bool crashed = strstr(line, "+++ Program killed"), hung = strstr(line, "+++ Program timed off");
	if (named) {
		buffer_cut(&listener->input, 0);
		buffer_add(&listener->input, path_base(named));
	} else if ((crashed || hung) && map_add(&run->failed, buffer_text(&listener->input))) {
		++*(hung ? &run->hangs : &run->crashes);
	}
	fatal = fatal ? fatal : strstr(line, "SYSTEM ERROR");
	for (bool in_escape = false; fatal && *fatal; fatal++) {
		if (!in_escape && *fatal != '\033')
			buffer_add_char(&listener->abort_message, *fatal);
		in_escape = *fatal == '\033' || (in_escape && !is_letter(*fatal));
	}
	buffer_cut(&listener->line, 0);
}

static void listen_to(ShowmapRun *run, Listener *listener, int input, pid_t child)
{
	char bytes[4096];
	for (ssize_t length = 1; length > 0 || (length < 0 && errno == EINTR);) {
		if (*run->cancelled)
			kill(-child, SIGTERM);
		if (poll(&(struct pollfd){input, POLLIN, 0}, 1, 200) <= 0)
			continue;
		length = read(input, bytes, sizeof bytes);
		for (ssize_t i = 0; i < length; i++)
			if (bytes[i] == '\n')
				hear_line(run, listener);
			else if (listener->line.length < 2 * sizeof bytes)
				buffer_add_char(&listener->line, bytes[i]);
	}
}

bool showmap_run(ShowmapRun *run, Error *error)
{
	int ends[2], status = 0;
	if (pipe2(ends, O_CLOEXEC))
		return error_set(error, "cannot start %s: %s", program, strerror(errno));
	Arena arena = {0};
	Listener listener = {0};
	pid_t child;
	int cause = start(&arena, run, ends[1], &child);
	close(ends[1]);
	if (!cause)
		listen_to(run, &listener, ends[0], child);
	close(ends[0]);
	while (!cause && waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	/* Its exit status is that of the last input, so only its words tell a failure. */
	bool done = !cause && WIFEXITED(status) && !listener.abort_message.length && listener.input.length;
	if (!done)
		error_set(error, "%s failed on %s: %s", program, run->inputs,
		          cause                           ? strerror(cause)
		          : listener.abort_message.length ? listener.abort_message.bytes
		                                          : "it ran no input");
	buffer_free(&listener.line);
	buffer_free(&listener.input);
	buffer_free(&listener.abort_message);
	arena_free(&arena);
	return done;
}
