/* The files under a manifest belong to the trials that it records, so nothing about them is guessed. */
#pragma once

#include "core/assemble/assemble.h"
#include "importers/guess/homes.h"

typedef struct RecordedTrials {
	Map by_home; /* the path of each recorded trial's folder */
	VEC(struct RecordedTrial *) trials;
} RecordedTrials;

/* Gives the reading its manifests, and returns the other files, with a stand-in for each trial that has left none. */
FileList outputs_gather(Reading *reading, FileList files, RecordedTrials *outputs);
/* One home with fixed names for each recorded trial, in place of those that were found within its folder. */
HomeList outputs_rehome(Reading *reading, const RecordedTrials *outputs, HomeList homes);
/* Gives their series the record, and whether the trial runs. */
void outputs_annotate(Reading *reading, const RecordedTrials *outputs);
void outputs_free(RecordedTrials *outputs);
