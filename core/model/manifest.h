/* The record that `fuzzstat run` keeps in its output: the plan, the machines, and what became of each trial. */
#pragma once

#include "core/base/map.h"
#include "core/model/cost.h"
#include "core/model/plan.h"

#define MANIFEST_NAME "manifest.json"
/* What has become of trials since the manifest was last written whole, a line for each change. */
#define JOURNAL_NAME "journal.jsonl"
/* After the path of a trial's folder: */
#define LOG_SUFFIX ".log"
#define COVERAGE_SUFFIX ".coverage"
#define BUGS_SUFFIX ".bugs.csv"
enum { MANIFEST_FORMAT = 1 };

typedef enum RunState {
	RUN_RUNNING,
	RUN_FINISHED, /* it ran for the plan's duration */
	RUN_EXITED,   /* it ended earlier by itself, with status 0 */
	RUN_DIED,
	RUN_SPARED,    /* its comparison was decided before it began */
	RUN_WITHDRAWN, /* in the journal alone: it was set aside */
	RUN_STATE_COUNT,
} RunState;

extern const char *const run_state_names[RUN_STATE_COUNT];

typedef enum ReplayKind { REPLAY_COVERAGE, REPLAY_SANITIZER, REPLAY_KINDS } ReplayKind;

/* Their keys in a plan and in a manifest. */
extern const char *const replay_names[REPLAY_KINDS];

/* A trial that was started, or spared. */
typedef struct RunTrial {
	const char *config, *target;
	int number;
	double seed; /* unknown where the command takes none */
	RunState state;
	const char *machine;
	int cpu;
	double start_unix_s, end_unix_s, ran_s;
	const char *ending; /* as in "status 1"; NULL unless it died */
	const char *log;    /* LOG_WHOLE or LOG_CUT; NULL where that is not recorded */
	Cost cost;
	int restarts;                          /* of its fuzzer */
	bool is_given_up;                      /* it kept crashing at once */
	double inputs, crashes, first_crash_s; /* that the runner saw it save */
	const char *replayed[REPLAY_KINDS];    /* stands for the build and the command, once that is done */
	const char *trouble;                   /* what went wrong after the fuzzing, or NULL */
	const char *folder;                    /* on disk; not stored, and NULL in an archive */
} RunTrial;

typedef struct Machine {
	const char *name, *processor, *system;
	int cpus, jobs;
	double memory_bytes;
} Machine;

/* The verdicts of a stop beside those of a comparison. */
#define STOPPED_FUTILE "futile"
#define STOPPED_BEATEN "beaten"
#define STOPPED_BEST "best"

/* A config that needs no more trials, on one target or on all. */
typedef struct RunStop {
	const char *config;
	const char *target; /* NULL for all */
	const char *verdict;
	int trials;
	int experiment;        /* its index */
	const char *beaten_by; /* NULL unless it is beaten */
} RunStop;

typedef VEC(RunStop) StopList;

typedef struct Manifest {
	Plan plan; /* with its seed */
	const char *version;
	VEC(Machine) machines;
	VEC(RunTrial) trials;
	StopList stops;
	int restarts;      /* of trials that were interrupted */
	const char *pause; /* why no trial is being launched, or NULL */
	const char *halt;  /* why the run cannot go on, or NULL */
	int rounds_looked_at;
	bool is_journal; /* it has only trials, of which a later one replaces an earlier */
} Manifest;

/* "07": the trial's name, and that of its folder. */
const char *run_trial_name(Arena *arena, int number);
/* "config/target/07" */
const char *run_trial_id(Arena *arena, const char *config, const char *target, int number);
/* With nothing known of it yet. */
RunTrial run_trial_new(const char *config, const char *target, int number, RunState state);
/* Adds, replaces or withdraws a trial. `places` has the index of each by its id. */
void manifest_put(Arena *arena, Manifest *manifest, Map *places, RunTrial trial);
/* Of the trials in that state, or of all that are planned for RUN_STATE_COUNT. */
double manifest_cpu_s(const Manifest *manifest, RunState state);
/* The stop that covers the config on that target, which may be NULL for all; else NULL. */
const RunStop *stop_of(StopList stops, const char *config, const char *target, int experiment);
/* Whether some question that is still open needs its trials. */
bool stops_leave_open(StopList stops, const Plan *plan, const char *config, const char *target, int experiment);
/* Whether it records a trial of the experiment with that index. */
bool manifest_has_begun(const Manifest *manifest, int experiment);
size_t manifest_count(const Manifest *manifest, RunState state);
size_t plan_trial_count(const Plan *plan);
