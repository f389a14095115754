/* The threads that a program lends to core, which starts none itself. */
#pragma once

/* Zeroed, it stands for the caller's thread alone. */
typedef struct Workers {
	/* Runs the function on up to `count` threads, the caller's among them, and waits for all. */
	void (*run)(int count, void *(*work)(void *), void *argument);
	int count;
} Workers;

static inline void workers_run(Workers workers, int most, void *(*work)(void *), void *argument)
{
	if (workers.run && workers.count > 1 && most > 1)
		workers.run(workers.count < most ? workers.count : most, work, argument);
	else
		work(argument);
}
