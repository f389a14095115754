#include "runner/process/process.h"

#include "runner/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINE_LENGTH = 1 << 16 };

struct Process {
	pid_t keeper;
	int id, socket;
	int pipe; /* -1 where nobody listens */
	LineHandler *hear;
	void *context;
	Buffer line;
	bool ended;
	int status;
};

double process_clock_s(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool is_executable(const char *path)
{
	struct stat status;
	return !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK);
}

const char *process_find(Arena *arena, const char *name)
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

static char **copy_words(Arena *arena, NameList words)
{
	char **copy = ARENA_NEW(arena, char *, words.count + 1);
	for (size_t i = 0; i < words.count; i++)
		copy[i] = arena_string(arena, words.at[i]);
	return copy;
}

static char **environment_with(Arena *arena, NameList changes)
{
	NameList all = {0};
	for (char **variable = environ; *variable; variable++) {
		size_t length = strcspn(*variable, "=");
		bool changed = false;
		VEC_EACH (change, changes)
			changed |= strcspn(*change, "=") == length && !strncmp(*change, *variable, length);
		if (!changed)
			VEC_PUSH(arena, all, *variable);
	}
	VEC_EACH (change, changes)
		if (strchr(*change, '='))
			VEC_PUSH(arena, all, *change);
	return copy_words(arena, all);
}

static void close_open(int descriptor)
{
	if (descriptor >= 0)
		close(descriptor);
}

static bool receive(int socket, int *number)
{
	ssize_t length;
	do
		length = recv(socket, number, sizeof *number, MSG_WAITALL);
	while (length < 0 && errno == EINTR);
	return length == sizeof *number;
}

/* Fills in the orders' descriptors and the process's. False, with errno, if one cannot be had. */
static bool open_streams(const ProcessSpec *spec, KeeperOrders *orders, Process *process)
{
	int ends[2], *streams = orders->streams;
	if ((streams[0] = open(spec->input ? spec->input : "/dev/null", O_RDONLY | O_CLOEXEC)) < 0 ||
	    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return false;
	process->socket = ends[0];
	orders->socket = ends[1];
	if (!spec->hear) {
		streams[2] = open("/dev/null", O_WRONLY | O_CLOEXEC);
	} else if (!pipe2(ends, O_CLOEXEC)) {
		process->pipe = ends[0];
		streams[2] = ends[1];
		fcntl(process->pipe, F_SETFL, O_NONBLOCK);
	}
	if (streams[2] < 0)
		return false;
	streams[1] = spec->output ? open(spec->output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
	                          : fcntl(streams[2], F_DUPFD_CLOEXEC, 0);
	return streams[1] >= 0;
}

static void release(Process *process)
{
	close_open(process->socket);
	close_open(process->pipe);
	while (process->keeper > 0 && waitpid(process->keeper, NULL, 0) < 0 && errno == EINTR)
		continue;
	buffer_free(&process->line);
	free(process);
}

/* The path is ours, whichever folder the program is to run in. */
static const char *path_to_run(Arena *arena, const ProcessSpec *spec)
{
	const char *path = process_find(arena, spec->command.at[0]);
	char here[4096];
	if (path && spec->folder && *path != '/' && getcwd(here, sizeof here))
		return arena_printf(arena, "%s/%s", here, path);
	return path;
}

Process *process_start(const ProcessSpec *spec, Error *error)
{
	Arena arena = {0};
	Process *process = NEW(Process, 1);
	*process = (Process){.socket = -1, .pipe = -1, .hear = spec->hear, .context = spec->context};
	KeeperOrders orders = {.path = path_to_run(&arena, spec),
	                       .folder = spec->folder,
	                       .words = copy_words(&arena, spec->command),
	                       .environment = environment_with(&arena, spec->environment),
	                       .streams = {-1, -1, -1},
	                       .socket = -1,
	                       .cpu = spec->pinned ? spec->cpu : -1,
	                       .grace_ms = (int)(spec->grace_s * 1000)};
	int cause = 0;
	if (!orders.path)
		cause = ENOENT;
	else if (!open_streams(spec, &orders, process) || (process->keeper = fork()) < 0)
		cause = errno;
	else if (!process->keeper)
		keeper_run(&orders);
	EACH (stream, orders.streams, COUNT_OF(orders.streams))
		close_open(*stream);
	close_open(orders.socket);
	arena_free(&arena);
	if (!cause)
		cause = receive(process->socket, &process->id) ? MAX(-process->id, 0) : ECHILD;
	if (!cause)
		return process;
	release(process);
	error_set(error, "cannot start %s: %s", spec->command.at[0], strerror(cause));
	return NULL;
}

long process_id(const Process *process)
{
	return process->id;
}

static void end_line(Process *process)
{
	process->hear(process->context, (Span){buffer_text(&process->line), process->line.length});
	buffer_cut(&process->line, 0);
}

/* False if there was nothing to read. */
static bool read_output(Process *process)
{
	char bytes[1 << 14];
	ssize_t length = process->pipe < 0 ? 0 : read(process->pipe, bytes, sizeof bytes);
	for (Span rest = {bytes, (size_t)MAX(length, 0)}; rest.length;) {
		const char *end = memchr(rest.at, '\n', rest.length);
		size_t taken = end ? (size_t)(end - rest.at) : rest.length;
		buffer_append(&process->line, rest.at, taken);
		if (end || process->line.length >= MOST_LINE_LENGTH)
			end_line(process);
		rest = span_after(rest, taken + (end != NULL));
	}
	return length > 0;
}

static void take_status(Process *process)
{
	bool told = receive(process->socket, &process->status);
	if (!told) { /* somebody killed the keeper */
		kill(-process->id, SIGKILL);
		process->status = SIGKILL;
	}
	while (told && read_output(process))
		continue;
	if (process->line.length)
		end_line(process);
	process->ended = true;
}

Process *process_wait(Process *const *processes, size_t count, double until_s)
{
	struct pollfd *watched = NEW(struct pollfd, 2 * count);
	Process *ended = NULL;
	for (size_t i = 0; i < count; i++) {
		watched[2 * i] = (struct pollfd){processes[i]->pipe, POLLIN, 0};
		watched[2 * i + 1] = (struct pollfd){processes[i]->socket, POLLIN, 0};
		ended = processes[i]->ended ? processes[i] : ended;
	}
	for (bool late = false; !ended && !late;) {
		double left_s = until_s - process_clock_s();
		late = left_s <= 0;
		if (poll(watched, 2 * count, (int)ceil(CLAMP(left_s, 0, 60) * 1000)) <= 0)
			continue;
		for (size_t i = 0; i < count && !ended; i++) {
			if (watched[2 * i].revents && !read_output(processes[i]) && watched[2 * i].revents & POLLHUP)
				watched[2 * i].fd = -1;
			if (watched[2 * i + 1].revents)
				take_status(ended = processes[i]);
		}
	}
	free(watched);
	return ended;
}

void process_stop(Process *process)
{
	shutdown(process->socket, SHUT_WR);
}

ProcessResult process_end(Process *process)
{
	process_stop(process);
	process_wait(&process, 1, INFINITY);
	int status = process->status;
	release(process);
	return WIFEXITED(status) ? (ProcessResult){ENDING_EXITED, WEXITSTATUS(status)}
	                         : (ProcessResult){ENDING_SIGNALLED, WTERMSIG(status)};
}

bool process_run(const ProcessSpec *spec, const double *deadline_s, const atomic_bool *cancelled, ProcessResult *result,
                 Error *error)
{
	static const double look_s = 0.1;
	Process *process = process_start(spec, error);
	if (!process)
		return false;
	bool ended;
	do
		ended = process_wait(&process, 1, fmin(*deadline_s, process_clock_s() + look_s)) != NULL;
	while (!ended && !*cancelled && process_clock_s() < *deadline_s);
	*result = process_end(process);
	if (!ended)
		result->ending = *cancelled ? ENDING_CANCELLED : ENDING_TIMED_OUT;
	return true;
}

/* A signal handler has no other way to it. */
static atomic_bool *flag_for_signals;

static void set_flag(int signal_number)
{
	(void)signal_number;
	*flag_for_signals = true;
}

void process_catch_signals(atomic_bool *cancelled)
{
	static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
	flag_for_signals = cancelled;
	EACH (number, numbers, COUNT_OF(numbers))
		if (signal(*number, set_flag) == SIG_IGN && *number == SIGHUP)
			signal(*number, SIG_IGN);
}
