/* The record that `fuzzstat run` keeps in its output: the plan, the machines, and what became of each trial. */
#pragma once

#include "core/base/number.h"
#include "core/model/plan.h"

#define MANIFEST_NAME "manifest.json"
enum { MANIFEST_FORMAT = 1 };

typedef enum RunState {
	RUN_RUNNING,
	RUN_FINISHED, /* it ran for the plan's duration */
	RUN_EXITED,   /* it ended earlier by itself, with status 0 */
	RUN_DIED,
	RUN_SPARED, /* its comparison was decided before it began */
	RUN_STATE_COUNT,
} RunState;

extern const char *const run_state_names[RUN_STATE_COUNT];

/* A trial that was started, or spared. */
typedef struct RunTrial {
	const char *config, *target;
	int number;
	double seed; /* unknown where the command takes none */
	RunState state;
	const char *machine;
	int cpu;
	double start_unix_s, end_unix_s, ran_s;
	const char *ending; /* "status 1", "signal 9"; NULL unless it died */
	const char *log;    /* LOG_WHOLE or LOG_CUT; NULL where that is not recorded */
} RunTrial;

typedef struct Machine {
	const char *name, *processor, *system;
	int cpus, jobs;
	double memory_bytes;
} Machine;

/* A comparison that the sequential test has ended. */
typedef struct RunStop {
	const char *config, *target, *verdict;
	int trials;
} RunStop;

typedef struct Manifest {
	Plan plan; /* with its seed */
	const char *version;
	VEC(Machine) machines;
	VEC(RunTrial) trials;
	VEC(RunStop) stops;
	int restarts;      /* of trials that were interrupted */
	const char *pause; /* why no trial is being launched, or NULL */
} Manifest;

/* "07": the trial's name, and that of its folder. */
const char *run_trial_name(Arena *arena, int number);
/* "config/target/07" */
const char *run_trial_id(Arena *arena, const char *config, const char *target, int number);
size_t manifest_count(const Manifest *manifest, RunState state);
size_t plan_trial_count(const Plan *plan);
