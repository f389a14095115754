/*
 * The one place that starts programs, and never through a shell. Each runs under a keeper (keeper.h), so neither it nor
 * any descendant outlives its Process, or fuzzstat, however that ends. Any thread may start one, and may end before it.
 */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/model/cost.h"

#include <stdatomic.h>

/* A line without its end. One that is over 64 KiB comes in pieces. */
typedef void LineHandler(void *context, Span line);

typedef struct ProcessSpec {
	NameList command;         /* its first word is looked up in PATH, unless it has a slash */
	NameList environment;     /* on top of ours: NAME=value sets a variable, and NAME alone removes it */
	const char *folder;       /* to run in; NULL for ours */
	const char *input;        /* the file on standard input; NULL for none */
	const char *output;       /* the file that takes standard output, which otherwise joins standard error */
	LineHandler *hear;        /* is given standard error, inside process_wait and process_end; NULL discards it */
	LineHandler *hear_output; /* is given standard output apart from that */
	bool has_terminal;        /* for that output, so that the program flushes each line */
	void *context;
	size_t most_bytes; /* of memory; 0 for no limit. No sanitizer starts under one */
	/* A client asks an engine or a cluster for work. What it leaves running is theirs, and its cost says nothing. */
	bool is_client;
	NameList ender; /* the command that ends a client's work, unless that has ended by itself */
	bool pinned;    /* to `cpu` */
	int cpu;
	double grace_s; /* between SIGTERM and SIGKILL */
} ProcessSpec;

typedef enum Ending { ENDING_EXITED, ENDING_SIGNALLED, ENDING_TIMED_OUT, ENDING_CANCELLED } Ending;

typedef struct ProcessResult {
	Ending ending;
	int code;  /* the exit status, or the signal */
	Cost cost; /* its memory is that of the largest process, or 0 */
} ProcessResult;

typedef struct Process Process;

/* The clock of deadlines. It never steps back. */
double process_clock_s(void);

/* NULL if it cannot be started. The spec need not outlive the call, but its context must. */
Process *process_start(const ProcessSpec *spec, Error *error);
long process_id(const Process *process);
/* The MiB that it holds now with its descendants, shared pages counted once; at least the peak of any one of them. */
double process_memory(const Process *process);
/* Passes output on until one of them has ended with all its descendants, and returns that; NULL at `until_s`. */
Process *process_wait(Process *const *processes, size_t count, double until_s);
/* Sends SIGTERM, and after the grace SIGKILL to all that is left. It does not wait. */
void process_stop(Process *process);
/* Stops it if it still runs, waits until nothing of it is left, and frees it. It has exited or was signalled. */
ProcessResult process_end(Process *process);

/* Runs it to its end, to the deadline, which `hear` may move, or until `cancelled`. False if it cannot be started. */
bool process_run(const ProcessSpec *spec, const double *deadline_s, const atomic_bool *cancelled, ProcessResult *result,
                 Error *error);

/* What a client printed. */
typedef struct Answer {
	NameList lines;
	const char *complaint; /* its standard error, or why it has no status */
} Answer;

/* The words end with NULL. False unless it exits with 0 within two minutes. */
bool process_ask(Arena *arena, const char *const *words, Answer *answer);

/* The path that would be run for that first word, or NULL. */
const char *process_find(Arena *arena, const char *name);
/* From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT only set the flag. Under nohup, SIGHUP stays ignored. */
void process_catch_signals(atomic_bool *cancelled);
