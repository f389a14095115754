/* Runs afl-showmap. This is the only code that starts a program, and it never uses a shell. */
#pragma once

#include "core/base/map.h"
#include "core/base/problem.h"

#include <stdatomic.h>

/* False unless afl-showmap can be found, and the command's binary is built for AFL. */
bool showmap_check(Arena *arena, NameList command, Error *error);

typedef struct ShowmapRun {
	const char *inputs, *maps; /* folders: it writes a map of the same name for each input */
	NameList command;
	int timeout_ms;
	const atomic_bool *cancelled;
	Map failed; /* out: the names of the inputs that crashed or hung */
	size_t crashes, hangs;
} ShowmapRun;

bool showmap_run(ShowmapRun *run, Error *error);
