#include "cli/detach.h"

#include "cli/commands.h"
#include "core/base/shell.h"
#include "exporters/atomic_file.h"
#include "runner/executors/executor.h"
#include "runner/launch/work.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_LOG_BYTES = 64 << 20, LINES_REPEATED = 16 };

typedef struct Child {
	pid_t id;
	int status;
	bool has_ended;
} Child;

static _Noreturn void work_alone(Runner *runner, int log)
{
	setsid();
	/* Jobs on a cluster need nobody, and the same command must be able to follow them again. */
	if (executor_of(runner)->outlives_runner)
		prctl(PR_SET_PDEATHSIG, SIGTERM);
	dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
	dup2(log, STDOUT_FILENO);
	dup2(log, STDERR_FILENO);
	Error error;
	bool done = runner_work(runner, &error);
	if (!done)
		say_error(&error);
	_exit(done ? STATUS_DONE : STATUS_TROUBLE);
}

static CompanionState state_of(void *context)
{
	Child *child = context;
	child->has_ended = child->has_ended || waitpid(child->id, &child->status, WNOHANG) > 0;
	return !child->has_ended ? COMPANION_AT_WORK : child->status ? COMPANION_FAILED : COMPANION_DONE;
}

static void repeat_failure(Arena *arena, const char *path)
{
	Buffer text = {0};
	file_slurp(path, MOST_LOG_BYTES, &text);
	NameList lines = names_split(arena, buffer_text(&text), '\n');
	for (size_t i = lines.count - MIN(lines.count, LINES_REPEATED); i < lines.count; i++)
		fprintf(stderr, "%s\n", lines.at[i]);
	buffer_free(&text);
}

Detached run_detached(Runner *runner, const Options *options, int home, Error *error)
{
	Arena *arena = &runner->arena;
	const char *log_path = arena_printf(arena, "%s/.runner.log", runner->output);
	int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
	fflush(NULL);
	Child child = {log < 0 ? -1 : fork()};
	if (child.id < 0) {
		error_set(error, "cannot start the runner: %s", strerror(errno));
		return DETACHED_FAILED;
	}
	if (!child.id)
		work_alone(runner, log);
	close(log);
	/* The locks are the child's now. */
	close(runner->ledger.locks);
	runner->ledger.locks = -1;
	Options watching = *options;
	const char *source = fchdir(home) ? runner->output : runner->shown_output;
	watching.operands = (NameList){&source, 1, 1};
	watching.value[OPTION_WATCH] = "";
	watching.jobs = 1;
	Companion companion = {state_of, &child};
	Error cause;
	if (!open_workbench(&watching, &companion, &cause) && state_of(&child) == COMPANION_AT_WORK)
		say("note: the Live view is closed: %s", cause.message);
	bool is_left = executor_of(runner)->outlives_runner && state_of(&child) == COMPANION_AT_WORK;
	if ((companion.is_to_stop || is_left) && state_of(&child) == COMPANION_AT_WORK) {
		kill(child.id, SIGTERM);
		child.has_ended = waitpid(child.id, &child.status, 0) > 0;
	}
	if (is_left && companion.is_to_stop) {
		if (runner_cancel(runner, error))
			error_set(error, "the run is cancelled; the same command goes on with it");
		return DETACHED_FAILED;
	}
	if (is_left) {
		printf("The jobs go on. The same command follows them again, and `fuzzstat run --cancel %s` ends them.\n",
		       shell_word(arena, runner->plan_path));
		return DETACHED_GOING;
	}
	if (state_of(&child) == COMPANION_AT_WORK) {
		printf("The run goes on. `fuzzstat --watch %s` shows it, and `kill %ld` stops it.\n",
		       shell_word(arena, runner->shown_output), (long)child.id);
		return DETACHED_GOING;
	}
	if (!child.status)
		return DETACHED_DONE;
	repeat_failure(arena, log_path);
	if (WIFSIGNALED(child.status))
		error_set(error, "the runner was ended by signal %d; the same command goes on with the run",
		          WTERMSIG(child.status));
	else
		error->message[0] = '\0';
	return DETACHED_FAILED;
}
