/* One command of a trial, with its log, over all its starts. */
#pragma once

#include "runner/trial/invocation.h"
#include "runner/trial/trial_log.h"

typedef struct TrialProgram {
	const Command *command;
	bool is_fuzzer;
	Turn turn; /* of its latest start */
	TrialLog log;
	Process *process;        /* NULL while it does not run */
	const char *container;   /* its name, or NULL */
	const char *words;       /* of its first start, for a message */
	int strikes;             /* against a fuzzer that keeps crashing at once */
	size_t inputs, failures; /* that the trial had at that start */
} TrialProgram;

/* The log is the trial's folder with that suffix. `neighbour` is the container whose network it joins, or NULL. */
bool program_start(Arena *arena, const Seat *seat, TrialProgram *program, const char *log_suffix, const char *neighbour,
                   Error *error);
/* Waits until its container runs, and returns a process in its network; 0 if it has ended instead. */
long program_await(const Seat *seat, TrialProgram *program);
ProcessResult program_end(TrialProgram *program);
/* "status 1", "signal 9" */
const char *ending_words(Arena *arena, ProcessResult result);
