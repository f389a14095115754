/* Work that must be done whatever comes after it, such as writing a file. The worker does it, and the screen tells. */
#pragma once

#include "tui/state/state.h"

/* The first member of each kind's own struct. */
typedef struct Errand {
	Job job;
	Arena arena;
	void (*conclude)(struct Errand *errand, Workbench *bench); /* on the screen's thread */
	bool done;
	Error error;
} Errand;

/* A Job's release, for one that holds nothing outside its arena. */
static inline void errand_release(Job *job)
{
	arena_free(&((Errand *)job)->arena);
	free(job);
}
