/* The crashing inputs that a trial saved, and when it found each. */
#pragma once

#include "runner/replay/finds.h"
#include "runner/replay/queue.h"

typedef struct SavedCrash {
	const char *path;
	double time_s; /* unknown where nothing tells */
	size_t size;
	FindKind kind;
	bool by_file_date;
} SavedCrash;

typedef VEC(SavedCrash) SavedCrashList;

/* By the runner's notes; else AFL's crashes/, and the artifacts of libFuzzer and honggfuzz in a trial's own folders. */
SavedCrashList saved_crashes(Arena *arena, const Trial *trial, const Map *shared);
/* How many its statistics count; unknown where they do not. */
double recorded_crashes(const Trial *trial);
