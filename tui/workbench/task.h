/* Work on another thread, which wakes the screen when it is done. */
#pragma once

#include "importers/source/threads.h"

#include <stdatomic.h>

/* The first member of each kind of task's own struct. */
typedef struct Task {
	void (*run)(struct Task *task);
	pthread_t thread;
	bool threaded;
	atomic_bool done;
} Task;

/* Runs it at once if no thread can be had. */
void task_start(Task *task);
/* Whether it is done, after waiting that long at most. Once it is, its results may be read and it may be freed. */
bool task_wait(Task *task, int milliseconds);
