/* Replays the trials of a campaign, target by target: on a coverage build, or through afl-showmap. */
#pragma once

#include "runner/replay/source_replay.h"

typedef struct MeasuredTrial {
	const Trial *trial;
	double horizon_s;
	Queue queue;
	size_t fates[FATE_COUNT]; /* of its distinct inputs */
	Buffer result;            /* its lines of a coverage file, or showmap's Points; empty where it is not measured */
	bool was_resumed;
} MeasuredTrial;

typedef struct MeasuredTarget {
	const char *name; /* as it was read */
	Binary binary;
	const char *hash; /* of that */
	SourceBuild build;
	VEC(MeasuredTrial) trials;
	bool saw_other_modules, knows_plugins;
} MeasuredTarget;

typedef struct Measurement {
	Arena arena;
	VEC(MeasuredTarget) targets;
	bool is_source;
	size_t inputs;
} Measurement;

/*
 * Lists the inputs, and checks every binary and tool before any input runs. `prefers_showmap` decides for a binary that
 * is built both ways. Free it even on failure.
 */
bool measurement_prepare(Measurement *measurement, ReplayedTrials trials, const ReplayOptions *options,
                         bool prefers_showmap, Error *error);
/* Takes finished trials from the journal, and puts the others there. */
bool measurement_run(Measurement *measurement, const ReplayOptions *options, const char *journal, Error *error);
/* Why it has no result. */
const char *measured_lack(const MeasuredTrial *measured);
/* The trial's, with what the replay ran on and lost, as text. */
const char *measured_provenance(Arena *arena, const MeasuredTarget *target, const MeasuredTrial *measured);
void measurement_free(Measurement *measurement);
