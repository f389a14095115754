/* What the runner learns from reading its own output. */
#pragma once

#include "runner/record/runner.h"
#include "workspace/snapshot.h"

/* On one thread. NULL if it cannot be read. */
Data *own_sources_read(NameList sources, Error *error);
/* Whether the trial saved anything, or its folder or its log holds any value that fuzzstat can read. */
bool trial_has_values(const char *folder, const RunTrial *record);

/* One trial, as far as a replay needs it. */
typedef struct OwnFiles {
	Trial trial;
	Data *data;
} OwnFiles;

/* It borrows the record. */
OwnFiles own_files_read(Arena *arena, const Runner *runner, const PlannedTrial *trial, RunTrial *record);
void own_files_free(OwnFiles *files);
