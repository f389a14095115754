/* The inputs that a trial saved, and when it found each. */
#pragma once

#include "core/base/map.h"
#include "core/model/campaign.h"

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
} Queue;

/* The folders in which several trials keep their logs, so that a corpus/ there belongs to none. The caller frees it. */
Map shared_folders(const Campaign *campaign);
/* From the queue/ of each of its fuzzers, or else its corpus. */
Queue queue_read(Arena *arena, const Trial *trial, const Map *shared);
/* A folder's regular files that are not hidden, by name, each with its date as its time. */
InputList inputs_list(Arena *arena, const char *path);
/* A log's path without its extension. */
const char *log_stem(Arena *arena, const char *path);
