/* The inputs in a fuzzer's queue, and when each was found. */
#pragma once

#include "core/model/campaign.h"

typedef struct QueuedInput {
	const char *name;
	double time_s; /* since the trial's start */
} QueuedInput;

typedef struct Queue {
	const char *folder;
	VEC(QueuedInput) inputs; /* empty where there is no queue */
	bool by_file_dates;      /* no name tells its time */
} Queue;

Queue queue_read(Arena *arena, const Workplace *workplace);
