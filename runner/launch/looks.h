/* What the runner learns from reading its own output. */
#pragma once

#include "core/run/schedule.h"
#include "runner/launch/ledger.h"

/* Whether the folder or the log of a trial holds any value that fuzzstat can read. */
bool trial_has_values(const char *folder, const char *log);
/* The greatest number up to which every trial has ended or is spared. */
int rounds_complete(const Ledger *ledger, PlannedList schedule);

typedef VEC(RunStop) StopList;

/* The comparisons that the sequential test has decided, by the analysis that `fuzzstat OUTPUT` would give. */
bool find_decided(Arena *arena, const char *output, StopList *stops, Error *error);
/* The baseline's are needed while any comparison on that target is open. */
bool trial_is_needed(const Manifest *manifest, const Plan *plan, const char *config, const char *target);
/* Records those that are new, and spares the trials that no open comparison needs. Returns how many were new. */
size_t record_stops(Ledger *ledger, PlannedList schedule, const Plan *plan, StopList stops);
