#include "runner/process/strays.h"

#include "runner/process/process.h"

#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static bool bears(const char *id, const char *mark)
{
	char path[300], *variable = NULL;
	size_t size = 0;
	snprintf(path, sizeof path, "/proc/%s/environ", id);
	FILE *file = fopen(path, "re");
	bool found = false;
	while (file && !found && getdelim(&variable, &size, '\0', file) > 0)
		found = text_equal(variable, mark);
	free(variable);
	if (file)
		fclose(file);
	return found;
}

/* Returns how many there are. The signal may be 0. */
static int signal_bearers(const char *mark, int signal)
{
	DIR *processes = opendir("/proc");
	int count = 0;
	for (const struct dirent *entry; processes && (entry = readdir(processes));) {
		pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
		count += id > 0 && id != getpid() && bears(entry->d_name, mark) && !kill(id, signal);
	}
	if (processes)
		closedir(processes);
	return count;
}

bool strays_end(const char *mark, double grace_s)
{
	enum { LOOK_MS = 50 };
	double start_s = process_clock_s();
	for (int signal = SIGTERM; signal_bearers(mark, signal); poll(NULL, 0, LOOK_MS)) {
		double waited_s = process_clock_s() - start_s;
		if (waited_s > grace_s + 10)
			return false;
		signal = waited_s > grace_s ? SIGKILL : 0;
	}
	return true;
}
