/* Threads that are light on address space and leave signals to the main one. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
/* The CPUs that this process may use. */
int usable_cpus(void);
/* Runs the function on up to `count` threads, the caller's among them, and waits for all. */
void run_on_threads(int count, void *(*run)(void *), void *argument);
