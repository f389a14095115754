/* What is started for one trial. The working folder is the plan's. */
#pragma once

#include "core/base/problem.h"
#include "core/run/schedule.h"

typedef struct Invocation {
	NameList words, environment;
	const char *out, *log; /* the trial's folder, and its log beside that */
	const char *corpus;    /* NULL unless the command has a use for that folder */
	double seed;           /* unknown where it takes none */
} Invocation;

/* `output` is absolute, and the plan has its seed. */
Invocation invocation_of(Arena *arena, const Plan *plan, const char *output, const PlannedTrial *trial);
/* Gives a libFuzzer binary the trial's own corpus and place for crashes, where the command does not. */
void invocation_adapt(Arena *arena, Invocation *invocation);
/* As a shell would take it. */
const char *invocation_words(Arena *arena, const Invocation *invocation);
/* False if a program or a file that the plan names is missing. Else it gives the plan the hashes of its files. */
bool plan_examine_files(Arena *arena, Plan *plan, const char *plan_path, const char *output, Error *error);
