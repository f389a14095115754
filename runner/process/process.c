#include "runner/process/process.h"

#include "runner/process/keeper.h"
#include "runner/process/memory_use.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINE_LENGTH = 1 << 16 };

/* A stream that the program writes to. */
typedef struct Channel {
	int descriptor; /* -1 where nobody listens */
	LineHandler *hear;
	Buffer line;
} Channel;

enum { CHANNEL_ERROR, CHANNEL_OUTPUT, CHANNEL_COUNT };

struct Process {
	pid_t keeper;
	int id, socket;
	Channel channels[CHANNEL_COUNT];
	void *context;
	bool ended, is_client;
	KeeperReport report;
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

static bool is_changed(const char *variable, const char *const *changes, size_t count)
{
	size_t length = strcspn(variable, "=");
	EACH (change, changes, count)
		if (strcspn(*change, "=") == length && !strncmp(*change, variable, length))
			return true;
	return false;
}

/* Of two changes to one variable, the later counts. */
static char **environment_with(Arena *arena, NameList changes)
{
	NameList all = {0};
	for (char **variable = environ; *variable; variable++)
		if (!is_changed(*variable, changes.at, changes.count))
			VEC_PUSH(arena, all, *variable);
	for (size_t i = 0; i < changes.count; i++)
		if (strchr(changes.at[i], '=') && !is_changed(changes.at[i], changes.at + i + 1, changes.count - i - 1))
			VEC_PUSH(arena, all, changes.at[i]);
	return copy_words(arena, all);
}

static void close_open(int descriptor)
{
	if (descriptor >= 0)
		close(descriptor);
}

static bool receive(int socket, void *message, size_t size)
{
	ssize_t length;
	do
		length = recv(socket, message, size, MSG_WAITALL);
	while (length < 0 && errno == EINTR);
	return length == (ssize_t)size;
}

/* These two return the program's end, or -1. */
static int open_pipe(Channel *channel)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC))
		return -1;
	fcntl(channel->descriptor = ends[0], F_SETFL, O_NONBLOCK);
	return ends[1];
}

static int open_terminal(Channel *channel)
{
	char name[64];
	struct termios modes;
	int own = channel->descriptor = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
	if (own < 0 || unlockpt(own) || ptsname_r(own, name, sizeof name) || tcgetattr(own, &modes))
		return -1;
	cfmakeraw(&modes);
	tcsetattr(own, TCSANOW, &modes);
	return open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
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
	if ((streams[2] =
	         spec->hear ? open_pipe(&process->channels[CHANNEL_ERROR]) : open("/dev/null", O_WRONLY | O_CLOEXEC)) < 0)
		return false;
	if (spec->hear_output)
		streams[1] = (spec->has_terminal ? open_terminal : open_pipe)(&process->channels[CHANNEL_OUTPUT]);
	else if (spec->output)
		streams[1] = open(spec->output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	else
		streams[1] = fcntl(streams[2], F_DUPFD_CLOEXEC, 0);
	return streams[1] >= 0;
}

static void release(Process *process)
{
	close_open(process->socket);
	EACH (channel, &process->channels[0], CHANNEL_COUNT) {
		close_open(channel->descriptor);
		buffer_free(&channel->line);
	}
	while (process->keeper > 0 && waitpid(process->keeper, NULL, 0) < 0 && errno == EINTR)
		continue;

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
	*process = (Process){.socket = -1,
	                     .channels = {{-1, spec->hear}, {-1, spec->hear_output}},
	                     .context = spec->context,
	                     .is_client = spec->is_client};
	KeeperOrders orders = {.path = path_to_run(&arena, spec),
	                       .folder = spec->folder,
	                       .words = copy_words(&arena, spec->command),
	                       .environment = environment_with(&arena, spec->environment),
	                       .streams = {-1, -1, -1},
	                       .socket = -1,
	                       .cpu = spec->pinned ? spec->cpu : -1,
	                       .grace_ms = (int)(spec->grace_s * 1000),
	                       .most_bytes = spec->most_bytes,
	                       .is_client = spec->is_client,
	                       .ender_path = spec->ender.count ? process_find(&arena, spec->ender.at[0]) : NULL,
	                       .ender_words = copy_words(&arena, spec->ender)};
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
		cause = receive(process->socket, &process->id, sizeof process->id) ? MAX(-process->id, 0) : ECHILD;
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

double process_memory(const Process *process)
{
	return process->is_client ? NAN : descendants_memory(process->keeper);
}

static void end_line(const Process *process, Channel *channel)
{
	channel->hear(process->context, (Span){buffer_text(&channel->line), channel->line.length});
	buffer_cut(&channel->line, 0);
}

/* False if there was nothing to read. */
static bool read_output(const Process *process, Channel *channel)
{
	char bytes[1 << 14];
	ssize_t length = channel->descriptor < 0 ? 0 : read(channel->descriptor, bytes, sizeof bytes);
	for (Span rest = {bytes, (size_t)MAX(length, 0)}; rest.length;) {
		const char *end = memchr(rest.at, '\n', rest.length);
		size_t taken = end ? (size_t)(end - rest.at) : rest.length;
		buffer_append(&channel->line, rest.at, taken);
		if (end || channel->line.length >= MOST_LINE_LENGTH)
			end_line(process, channel);
		rest = span_after(rest, taken + (end != NULL));
	}
	return length > 0;
}

static void take_status(Process *process)
{
	bool told = receive(process->socket, &process->report, sizeof process->report);
	if (!told) { /* somebody killed the keeper */
		kill(-process->id, SIGKILL);
		process->report = (KeeperReport){SIGKILL, NAN, NAN};
	}
	EACH (channel, &process->channels[0], CHANNEL_COUNT) {
		while (told && read_output(process, channel))
			continue;
		if (channel->line.length)
			end_line(process, channel);
	}
	process->ended = true;
}

Process *process_wait(Process *const *processes, size_t count, double until_s)
{
	enum { WATCHED = CHANNEL_COUNT + 1 };
	struct pollfd *watched = NEW(struct pollfd, WATCHED * count);
	Process *ended = NULL;
	for (size_t i = 0; i < count; i++) {
		for (size_t channel = 0; channel < CHANNEL_COUNT; channel++)
			watched[WATCHED * i + channel] = (struct pollfd){processes[i]->channels[channel].descriptor, POLLIN, 0};
		watched[WATCHED * i + CHANNEL_COUNT] = (struct pollfd){processes[i]->socket, POLLIN, 0};
		ended = processes[i]->ended ? processes[i] : ended;
	}
	for (bool late = false; !ended && !late;) {
		double left_s = until_s - process_clock_s();
		late = left_s <= 0;
		if (poll(watched, WATCHED * count, (int)ceil(CLAMP(left_s, 0, 60) * 1000)) <= 0)
			continue;
		for (size_t i = 0; i < count && !ended; i++) {
			struct pollfd *own = &watched[WATCHED * i];
			for (size_t channel = 0; channel < CHANNEL_COUNT; channel++)
				if (own[channel].revents && !read_output(processes[i], &processes[i]->channels[channel]) &&
				    own[channel].revents & POLLHUP)
					own[channel].fd = -1;
			if (own[CHANNEL_COUNT].revents)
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
	int status = process->report.status;
	Cost cost = process->is_client ? COST_UNKNOWN : (Cost){process->report.largest_kib / 1024, process->report.cpu_s};
	release(process);
	return WIFEXITED(status) ? (ProcessResult){ENDING_EXITED, WEXITSTATUS(status), cost}
	                         : (ProcessResult){ENDING_SIGNALLED, WTERMSIG(status), cost};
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

typedef struct Asking {
	Arena *arena;
	NameList lines, complaints;
} Asking;

static void hear_answer(void *context, Span line)
{
	Asking *asking = context;
	VEC_PUSH(asking->arena, asking->lines, arena_span(asking->arena, line.at, line.length));
}

static void hear_complaint(void *context, Span line)
{
	Asking *asking = context;
	VEC_PUSH(asking->arena, asking->complaints, arena_span(asking->arena, line.at, line.length));
}

bool process_ask(Arena *arena, const char *const *words, Answer *answer)
{
	static atomic_bool never_cancelled;
	enum { DEADLINE_S = 120 };
	Asking asking = {arena};
	ProcessSpec spec = {.hear = hear_complaint, .hear_output = hear_answer, .context = &asking, .is_client = true};
	do
		VEC_PUSH(arena, spec.command, *words);
	while (*++words);
	ProcessResult result;
	Error error;
	bool started = process_run(&spec, &(double){process_clock_s() + DEADLINE_S}, &never_cancelled, &result, &error);
	*answer = (Answer){asking.lines,
	                   started ? names_join(arena, asking.complaints, "; ") : arena_string(arena, error.message)};
	if (started && result.ending == ENDING_TIMED_OUT)
		answer->complaint = "it gave no answer in two minutes";
	return started && result.ending == ENDING_EXITED && !result.code;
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
