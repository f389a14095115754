#include "cli/out_of_memory.h"

#include "cli/commands.h"
#include "tui/terminal/terminal.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t exit_is_own;

void memory_exhausted(void)
{
	static const char message[] = "fuzzstat: out of memory\n";
	terminal_rescue();
	(void)!write(STDERR_FILENO, message, sizeof message - 1);
	_exit(STATUS_TROUBLE);
}

static void on_exit_call(void)
{
	if (!exit_is_own)
		memory_check_cause();
}

/* The handler has been reset, so any other fault takes its course. */
static void on_fault(int number)
{
	memory_check_cause();
	terminal_rescue();
	raise(number);
}

static void on_gsl_error(const char *reason, const char *file, int line, int code)
{
	(void)reason;
	(void)file;
	(void)line;
	if (code == GSL_ENOMEM)
		memory_exhausted();
}

void watch_for_lack_of_memory(void)
{
	static const int faults[] = {SIGSEGV, SIGABRT};
	EACH (fault, faults, COUNT_OF(faults)) {
		struct sigaction action = {.sa_handler = on_fault, .sa_flags = (int)SA_RESETHAND}, before;
		/* A sanitizer has its own. */
		if (!sigaction(*fault, NULL, &before) && before.sa_handler == SIG_DFL)
			sigaction(*fault, &action, NULL);
	}
	atexit(on_exit_call);
	gsl_set_error_handler(on_gsl_error);
}

void allow_exit(void)
{
	exit_is_own = true;
}
