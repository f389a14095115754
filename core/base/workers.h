/* The threads that a program lends to core, which starts none itself. */
#pragma once

#include <stddef.h>

/* Zeroed, it stands for the caller's thread alone. */
typedef struct Workers {
	/* Runs the function on up to `count` threads, the caller's among them, and waits for all. */
	void (*run)(int count, void *(*work)(void *), void *argument);
	int count;
} Workers;

typedef void ItemWork(void *context, size_t item);

/* Does the work for each item from 0 to `count`, in no particular order, and returns when all are done. */
void workers_share(Workers workers, size_t count, ItemWork *work, void *context);
