/* What every way of replaying inputs shares. */
#pragma once

#include "importers/source/stream.h"
#include "runner/process/scratch.h"

typedef struct ReplayOptions {
	NameList command; /* {target} is filled in, by the name that the target was read with */
	int jobs, timeout_ms;
	Progress *progress; /* its files are inputs */
	Scratch *scratch;
} ReplayOptions;

typedef bool Task(void *context, size_t index, Error *error);

/* Does `count` tasks on up to `jobs` threads. The first failure, or being cancelled, ends it and is the error. */
bool run_tasks(const ReplayOptions *options, int jobs, size_t count, Task *task, void *context, Error *error);
/* Always false, like error_set. */
bool error_interrupted(Error *error);
