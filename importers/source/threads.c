#include "importers/source/threads.h"

#include "core/base/memory.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>

enum { STACK_BYTES = 1 << 20 };

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
	sigset_t all, before;
	pthread_attr_t attributes;
	sigfillset(&all);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	bool started = !pthread_create(thread, &attributes, run, argument);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_attr_destroy(&attributes);
	return started;
}

/* A container's quota, rounded up; 0 without one. */
static long cpu_quota(void)
{
	char text[64] = "", *rest;
	FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
	if (!file)
		return 0;
	long quota = strtol(fgets(text, sizeof text, file) ? text : "", &rest, 10), period = strtol(rest, NULL, 10);
	fclose(file);
	return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

int usable_cpus(void)
{
	cpu_set_t set;
	long count = sched_getaffinity(0, sizeof set, &set) ? 1 : CPU_COUNT(&set), quota = cpu_quota();
	return (int)(quota ? MIN(count, quota) : count);
}

void run_on_threads(int count, void *(*run)(void *), void *argument)
{
	pthread_t *threads = NEW(pthread_t, (size_t)MAX(count, 1));
	int started = 0;
	while (started + 1 < count && thread_start(&threads[started], run, argument))
		started++;
	run(argument);
	while (started)
		pthread_join(threads[--started], NULL);
	free(threads);
}
