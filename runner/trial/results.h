/* Measures and triages a trial by its target's commands, and keeps the results beside its folder. */
#pragma once

#include "runner/record/runner.h"

/* Tries those commands on each target's seeds. What the user should know goes into the notices. */
bool replays_check(Runner *runner, NoticeList *notices, Error *error);
/* Whether it has ended, and lacks a replay on the builds as they are. With `any_build`, one on an earlier build will
 * do. */
bool trial_needs_replay(Runner *runner, const PlannedTrial *trial, const RunTrial *record, bool any_build);
/* Does what is missing, on so many threads, and says so in the record. A failure is its trouble. */
void trial_replay(Arena *arena, Runner *runner, const PlannedTrial *trial, RunTrial *record, int jobs);
