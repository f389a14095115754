/* The files under a manifest belong to the trials that it records, so nothing about them is guessed. */
#pragma once

#include "core/assemble/assemble.h"
#include "importers/guess/homes.h"

typedef struct RecordedTrials {
	Map by_home; /* the path of each recorded trial's folder */
	VEC(struct RecordedTrial *) trials;
} RecordedTrials;

/* Gives the campaign its manifests, and returns the other files, with a stand-in for each trial that has left none. */
FileList outputs_gather(Campaign *campaign, FileList files, RecordedTrials *outputs);
/* One home with fixed names for each recorded trial, in place of those that were found within its folder. */
HomeList outputs_rehome(Campaign *campaign, const RecordedTrials *outputs, HomeList homes);
/* Gives their placements the record, the seed, and whether the trial runs. */
void outputs_annotate(Campaign *campaign, const RecordedTrials *outputs, PlacementList placements);
void outputs_free(RecordedTrials *outputs);
