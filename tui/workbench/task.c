#include "tui/workbench/task.h"

#include "tui/workbench/terminal.h"

#include <poll.h>

static void *run(void *argument)
{
	Task *task = argument;
	task->run(task);
	task->done = true;
	terminal_wake();
	return NULL;
}

void task_start(Task *task)
{
	task->threaded = thread_start(&task->thread, run, task);
	if (!task->threaded)
		run(task);
}

bool task_wait(Task *task, int milliseconds)
{
	for (; !task->done && milliseconds > 0; milliseconds--)
		poll(NULL, 0, 1);
	if (!task->done)
		return false;
	if (task->threaded)
		pthread_join(task->thread, NULL);
	task->threaded = false;
	return true;
}
