/* Runs inputs on a coverage build, and adds up its counters. Any thread may call it. */
#pragma once

#include "runner/replay/binary.h"
#include "runner/replay/profile.h"
#include "runner/replay/queue.h"
#include "runner/replay/replay.h"

typedef struct Profiler Profiler;
typedef VEC(ProfileFunction) ProfileFunctions;

Profiler *profiler_new(const Binary *binary, const ReplayOptions *options);
void profiler_free(Profiler *profiler);
/*
 * Adds the counts of those that run to their end, and sets each one's fate. Only libFuzzer takes more than one. What
 * several trials share is run once.
 */
bool profiler_run(Profiler *profiler, QueuedInput *inputs, size_t count, Counts *sum, Error *error);
/* Those of the modules that have run so far. The list stays valid, and a later one only has more at its end. */
ProfileFunctions profiler_functions(Profiler *profiler);
/* A raw profile of all modules, with these counts. */
void profiler_write(Profiler *profiler, Counts counts, Buffer *out);
/* Whether another program, or a library that only some inputs open, left a profile too, which is not counted. */
bool profiler_saw_others(Profiler *profiler);
/* False if all inputs so far, and at least two, failed with one status and ran the same code as often. */
bool profiler_check_variety(const Profiler *profiler, Error *error);
