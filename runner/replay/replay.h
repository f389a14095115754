/* What every way of replaying inputs shares. */
#pragma once

#include "core/model/campaign.h"
#include "importers/source/stream.h"
#include "runner/process/container.h"
#include "runner/process/scratch.h"

/* A fuzzer kept these inputs, so they end; on these builds they may take many times as long. */
enum { USUAL_TIMEOUT_MS = 10000 };
/* An input that times out may take this many times as long before it is given up. */
enum { PATIENCE = 5 };
#define TRUST_OPTION "--trust-command"

/* A trial whose files are to be replayed. */
typedef struct ReplayedTrial {
	const Trial *trial;
	double horizon_s;
} ReplayedTrial;

typedef VEC(ReplayedTrial) ReplayedTrials;

typedef struct ReplayOptions {
	NameList command; /* {target} is filled in, by the name that the target was read with */
	NameList environment;
	const Container *container; /* NULL on this machine; each run adds its own folder */
	bool trusts_command;        /* though it looks as if it could not be right */
	int jobs, timeout_ms;
	Progress *progress; /* its files are inputs */
	Scratch *scratch;
} ReplayOptions;

typedef bool Task(void *context, size_t index, Error *error);

/* Does `count` tasks on up to `jobs` threads. The first failure, or being cancelled, ends it and is the error. */
bool run_tasks(const ReplayOptions *options, int jobs, size_t count, Task *task, void *context, Error *error);
/* Always false, like error_set. */
bool error_interrupted(Error *error);

/* False for one command for several targets, unless that is trusted. */
bool replay_suits_targets(const ReplayOptions *options, ReplayedTrials trials, Error *error);
