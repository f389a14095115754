/* All of this runs after a fork among threads, so it takes no lock and allocates nothing. */
#include "runner/process/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SOCKET = 3 };

typedef struct KeptChild {
	pid_t id;
	int status;
	bool ended;
} KeptChild;

int keeper_detach(int socket)
{
	sigset_t all;
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, NULL);
	setsid();
	/* So that `killall -9 fuzzstat` leaves it to clean up. */
	prctl(PR_SET_NAME, "keeper");
	dup3(socket, SOCKET, O_CLOEXEC);
	closefrom(SOCKET + 1);
	return SOCKET;
}

static int spawn(const char *path, char *const *words, char *const *environment, pid_t *id)
{
	sigset_t none, all;
	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_t attributes;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
	return posix_spawn(id, path, NULL, &attributes, words, environment);
}

/* Returns errno, or 0. */
static int start(const KeeperOrders *orders, pid_t *id)
{
	cpu_set_t cpus;
	CPU_ZERO(&cpus);
	if (orders->cpu >= 0)
		CPU_SET(orders->cpu, &cpus);
	if ((orders->cpu >= 0 && sched_setaffinity(0, sizeof cpus, &cpus)) || (orders->folder && chdir(orders->folder)))
		return errno;
	/* Crashes are expected, and their dumps would litter the user's folder. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	int cause = spawn(orders->path, orders->words, orders->environment, id);
	if (!cause && orders->most_bytes)
		prlimit(*id, RLIMIT_DATA, &(struct rlimit){orders->most_bytes, orders->most_bytes}, NULL);
	return cause;
}

static void run_ender(const KeeperOrders *orders)
{
	pid_t id;
	int nothing = open("/dev/null", O_RDWR);
	for (int stream = 0; stream < 3; stream++)
		dup2(nothing, stream);
	if (!spawn(orders->ender_path, orders->ender_words, orders->environment, &id))
		waitpid(id, NULL, 0);
}

/* A program starts with the peak of the process that it was spawned from, so only a higher one is its own. */
static KeeperReport report_of(const KeptChild *child)
{
	struct rusage own, theirs;
	getrusage(RUSAGE_SELF, &own);
	getrusage(RUSAGE_CHILDREN, &theirs);
	return (KeeperReport){child->status,
	                      (double)(theirs.ru_utime.tv_sec + theirs.ru_stime.tv_sec) +
	                          (double)(theirs.ru_utime.tv_usec + theirs.ru_stime.tv_usec) / 1e6,
	                      theirs.ru_maxrss > own.ru_maxrss + 1024 ? (double)theirs.ru_maxrss : 0};
}

/* False when no child is left. */
static bool reap(KeptChild *child)
{
	int status;
	pid_t id;
	while ((id = waitpid(-1, &status, WNOHANG)) > 0)
		if (id == child->id)
			*child = (KeptChild){id, status, true};
	return id == 0;
}

/* Until a child ends or the time is up. True if the socket, which may be -1, was closed. */
static bool doze(int signals, int socket, int timeout_ms)
{
	struct pollfd watched[] = {{signals, POLLIN, 0}, {socket, POLLIN, 0}};
	struct signalfd_siginfo signal;
	poll(watched, 2, timeout_ms);
	while (read(signals, &signal, sizeof signal) > 0)
		continue;
	return watched[1].revents != 0;
}

/* The id of a child cannot be reused before we reap it. Its own children then become ours. */
static void signal_children(int signal)
{
	int list = open("/proc/thread-self/children", O_RDONLY);
	char bytes[4096];
	ssize_t length = list < 0 ? 0 : read(list, bytes, sizeof bytes);
	pid_t id = 0;
	for (ssize_t i = 0; i < length; i++) {
		if (bytes[i] == ' ' && id > 0)
			kill(id, signal);
		id = bytes[i] == ' ' ? 0 : id * 10 + (bytes[i] - '0');
	}
	if (list >= 0)
		close(list);
}

static long long now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static void end_descendants(KeptChild *child, int signals, int grace_ms)
{
	enum { LOOK_MS = 20 };
	if (child->ended)
		signal_children(SIGTERM);
	else
		kill(-child->id, SIGTERM);
	for (long long end_ms = now_ms() + grace_ms; now_ms() < end_ms && reap(child);)
		doze(signals, -1, LOOK_MS);
	while (reap(child)) {
		if (!child->ended)
			kill(-child->id, SIGKILL);
		signal_children(SIGKILL);
		doze(signals, -1, LOOK_MS);
	}
}

void keeper_run(const KeeperOrders *orders)
{
	for (int stream = 0; stream < 3; stream++)
		dup2(orders->streams[stream], stream);
	int socket = keeper_detach(orders->socket);
	prctl(PR_SET_CHILD_SUBREAPER, !orders->is_client);
	sigset_t children;
	sigemptyset(&children);
	sigaddset(&children, SIGCHLD);
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
	int signals = signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK);
	KeptChild child = {0};
	int cause = signals < 0 ? errno : start(orders, &child.id);
	send(socket, &(int){cause ? -cause : child.id}, sizeof(int), MSG_NOSIGNAL);
	if (cause)
		_exit(1);
	bool has_children = true;
	while (!child.ended && !doze(signals, socket, -1))
		has_children = reap(&child);
	bool ended_by_itself = child.ended && WIFEXITED(child.status);
	if (has_children)

		end_descendants(&child, signals, orders->grace_ms);
	if (orders->ender_path && !ended_by_itself)
		run_ender(orders);
	KeeperReport report = report_of(&child);
	send(socket, &report, sizeof report, MSG_NOSIGNAL);
	_exit(0);
}
