/* What is started for one trial. */
#pragma once

#include "runner/record/runner.h"

/* What a trial has for itself. */
typedef struct Seat {
	const Runner *runner;
	const PlannedTrial *trial;
	Recipe recipe;
	const char *out;                 /* its folder */
	const char *seeds;               /* its copy of them; NULL for none */
	const char *temporary, *scratch; /* its TMPDIR, and a folder beside that for the runner */
	CpuList cpus;
	int port;           /* 0 for none */
	const Image *image; /* NULL on the machine itself */
} Seat;

/* Which start of which command. */
typedef struct Turn {
	unsigned instance, launch;
	double elapsed_s;
} Turn;

typedef struct Invocation {
	NameList words, environment;
	const char *corpus; /* NULL unless the command has a use for that folder */
	int cpu;
} Invocation;

/* With its recipe and its folder. */
Seat seat_new(Arena *arena, const Runner *runner, const PlannedTrial *trial, CpuList cpus);
Invocation invocation_of(Arena *arena, const Seat *seat, const Command *command, Turn turn);
/* Gives a fuzzer that we know what it needs to keep to the trial's folder and log, where the command does not. */
void invocation_adapt(Arena *arena, const Seat *seat, Invocation *invocation);
/* As a shell would take it. */
const char *invocation_words(Arena *arena, const Invocation *invocation);
/* With the runner's variables. It is still to be put into its container, if the seat has an image. */
ProcessSpec invocation_spec(Arena *arena, const Seat *seat, const Invocation *invocation, Turn turn);
Container seat_container(Arena *arena, const Seat *seat);
