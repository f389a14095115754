/* All that `fuzzstat run` knows. The working folder is the plan's. */
#pragma once

#include "core/model/settings.h"
#include "core/run/recipe.h"
#include "core/run/schedule.h"
#include "importers/source/stream.h"
#include "runner/process/container.h"
#include "runner/record/ledger.h"
#include "runner/record/machine.h"

/* Between SIGTERM and SIGKILL. AFL++ needs a moment to write its last row. */
#define GRACE_S 5.0
/* In a trial's environment, with its folder, so that a later runner can find what is left of it. */
#define TRIAL_MARK "FUZZSTAT_TRIAL"

/* What the command line asks of the runner. */
typedef struct RunRequest {
	int jobs;         /* 0 unless it is given */
	const char *only; /* a trial's number in the schedule, or its id; NULL for all */
	bool trusts_command;
	/* For `measure` and `crashes`, which launch nothing: */
	bool only_replays;
	ReplayKind kind;
	bool redoes;            /* what is done already too, since an option changes how */
	int timeout_ms;         /* 0 for the usual */
	const Settings *naming; /* NULL to leave the names of bugs to the reader */
} RunRequest;

typedef struct Runner {
	Arena arena;
	RunRequest request;
	const char *plan_path; /* as it was given */
	const char *folder;    /* the plan's, absolute */
	Plan plan;
	const char *output;       /* absolute */
	const char *shown_output; /* from the folder that fuzzstat was started in */
	PlannedList schedule;
	const PlannedTrial *only; /* NULL for all */
	Machine machine;
	CpuList cpus;     /* all that it may take, the best first */
	size_t most_cpus; /* at once */
	Ledger ledger;
	Map images;         /* by name */
	Map replay_marks;   /* by command */
	Progress *progress; /* a signal cancels it */
} Runner;

/* NULL if there is no such image, or no engine. */
const Image *runner_image(Runner *runner, const char *name, Error *error);
/* A container that sees the plan's folder, and what the recipe names beside it, read-only. */
Container runner_container(Arena *arena, const Runner *runner, const Recipe *recipe, const Image *image,
                           const char *owner);
Recipe runner_recipe(Arena *arena, const Runner *runner, const PlannedTrial *trial);
const char *trial_folder(Arena *arena, const Runner *runner, const PlannedTrial *trial);
/* With the home folder for a ~ at its start, or after its first =. */
const char *with_home(Arena *arena, const char *word);
