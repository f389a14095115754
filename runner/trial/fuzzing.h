/* The time in which a trial's commands run. */
#pragma once

#include "runner/trial/invocation.h"

/* The fuzzer that ended the trial early, for a message. */
typedef struct LastWords {
	const char *command; /* NULL unless a fuzzer did, without having saved a crash */
	NameList lines;
} LastWords;

/*
 * Runs `before`, then the fuzzers with what is `beside` them, then `after`, and fills in the record. Its state stays
 * RUN_RUNNING if the runner is told to stop. Nothing is left running. False if something cannot be started.
 */
bool trial_fuzz(Arena *arena, const Seat *seat, RunTrial *record, LastWords *last, Error *error);
