/* Runs inputs on a coverage build, and adds up its counters. Any thread may call it. */
#pragma once

#include "runner/replay/binary.h"
#include "runner/replay/profile.h"
#include "runner/replay/queue.h"
#include "runner/replay/replay.h"

typedef struct Profiler Profiler;

Profiler *profiler_new(const Binary *binary, const ReplayOptions *options);
void profiler_free(Profiler *profiler);
/*
 * Adds the counts of those that run to their end, and sets each one's fate. Only libFuzzer takes more than one. What
 * several trials share is run once.
 */
bool profiler_run(Profiler *profiler, QueuedInput *inputs, size_t count, Counts *sum, Error *error);
/* The binary's first profile, for its layout. Call it only after some input has run to its end. */
const Profile *profiler_layout(const Profiler *profiler);
/* Whether a shared library or another program left a profile too, which is not counted. */
bool profiler_saw_others(const Profiler *profiler);
