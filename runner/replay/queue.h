/* The inputs that a trial saved, and when it found each. */
#pragma once

#include "core/base/map.h"
#include "runner/replay/replay.h"

typedef enum Fate { FATE_RAN, FATE_CRASHED, FATE_HUNG, FATE_NO_PROFILE, FATE_COUNT } Fate;

typedef struct Digest {
	uint8_t bytes[16];
} Digest;

typedef struct QueuedInput {
	const char *path;
	double time_s; /* since the trial's start; unknown in a plain corpus */
	size_t size;
	Digest digest;
	bool is_shared; /* another trial has the same bytes */
	Fate fate;
} QueuedInput;

typedef VEC(QueuedInput) InputList;

typedef struct Queue {
	InputList inputs;   /* by time; empty where there are none */
	bool by_file_dates; /* no name tells its time */
	const char *lack;   /* why it cannot be measured; NULL also for a corpus that is truly empty */
} Queue;

/* The folders in which several trials keep their logs, so that a corpus/ there belongs to none. The caller frees it. */
Map shared_folders(ReplayedTrials trials);
/* By the runner's notes, else from the queue/ of each of its fuzzers or its corpus; and the seeds that it was given. */
Queue queue_read(Arena *arena, const Trial *trial, const Map *shared);
/* A folder's regular files that are not hidden, by name, each with its date as its time. */
InputList inputs_list(Arena *arena, const char *path);
/* The same for a file, or for a folder with those below it, but for crashes. */
InputList inputs_below(Arena *arena, const char *path);
/* A log's path without its extension. */
const char *log_stem(Arena *arena, const char *path);
