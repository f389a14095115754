/* Replays the saved crashes of a campaign, and names the bug of each. */
#pragma once

#include "runner/replay/reproduce.h"
#include "runner/replay/saved_crashes.h"

typedef struct TriagedCrash {
	SavedCrash saved;
	Reproduction reproduction;
	const char *bug; /* NULL unless it reproduced */
} TriagedCrash;

typedef struct TriagedTrial {
	const Trial *trial;
	VEC(TriagedCrash) crashes;
	bool lacks_files; /* it saved crashes that are not at hand, or does not say whether it saved any */
} TriagedTrial;

typedef struct TriagedTarget {
	const char *name; /* as it was read */
	Binary binary;
	Reproducer *reproducer;
	VEC(TriagedTrial) trials;
} TriagedTarget;

typedef struct Triage {
	Arena arena;
	VEC(TriagedTarget) targets;
	size_t crashes;
} Triage;

/* It reproduced, and is no seed. */
static inline bool crash_is_find(const TriagedCrash *crash)
{
	return crash->bug && crash->saved.kind == FIND_CRASH;
}

CrashOutcome crash_outcome(const TriagedCrash *crash);
/* In natural order. */
NameList target_bugs(Arena *arena, const TriagedTarget *target);
/* Lists the crashes, and checks every binary before any runs. Free it even on failure. */
bool triage_prepare(Triage *triage, ReplayedTrials trials, const ReplayOptions *options, Error *error);
bool triage_run(Triage *triage, const ReplayOptions *options, const Settings *settings, Error *error);
void triage_free(Triage *triage);
