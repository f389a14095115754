/* Coverage over time from replaying each trial's queue through one binary. */
#pragma once

#include "core/model/campaign.h"
#include "importers/source/stream.h"

typedef struct Replay {
	const Trial *trial;
	PointList curve; /* on the heap; empty for a trial without a queue */
	size_t inputs, crashes, hangs;
	bool by_file_dates;
} Replay;

typedef struct ReplayOptions {
	NameList command; /* {target} is filled in */
	int jobs, timeout_ms;
	Progress *progress; /* its files are trials */
} ReplayOptions;

/* Checks every target's binary before it runs any. */
bool replay_trials(Replay *replays, size_t count, const ReplayOptions *options, Error *error);
