/* Replays the saved crashes of a campaign, and names the bug of each. */
#pragma once

#include "core/analysis/analysis.h"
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

/* Lists the crashes, and checks every binary before any runs. Free it even on failure. */
bool triage_prepare(Triage *triage, const Analysis *analysis, const ReplayOptions *options, Error *error);
bool triage_run(Triage *triage, const ReplayOptions *options, int depth, Error *error);
void triage_free(Triage *triage);
