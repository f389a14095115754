/*
 * Who is at work in a run's output. Each lock is a byte of one file there, and goes with its holder, however that ends.
 * They hold across machines where the file system has locks.
 */
#pragma once

#include "core/base/memory.h"

#define LOCK_NAME ".lock"

typedef enum LockKind {
	LOCK_MANIFEST,
	LOCK_OUTPUT, /* a runner on one machine has it alone, and those of --only or of a cluster share it */
	LOCK_TRIAL,  /* by its id */
	LOCK_CPU,    /* by its machine and number */
	LOCK_RUNNER, /* the one process that follows the whole schedule */
	LOCK_CANCEL, /* while it is held, all runners stop */
} LockKind;

typedef struct Lock {
	LockKind kind;
	const char *name;
} Lock;

/* A descriptor, or -1. Closing it releases all of its locks. */
int locks_open(const char *output, bool to_take);
bool lock_try(int locks, Lock lock, bool shared);
bool lock_await(int locks, Lock lock);
void lock_release(int locks, Lock lock);
/* By another descriptor. */
bool lock_is_held(int locks, Lock lock);
