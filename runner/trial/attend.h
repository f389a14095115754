/* All that is done for one trial, by a process of its own on that trial's CPUs. */
#pragma once

#include "runner/record/runner.h"

#define ASIDE_FOLDER ".set-aside"

/*
 * Runs it unless it has run, and replays it unless that is done. It does nothing while another process is at it. False
 * if the run cannot go on, as when a fuzzer dies at its start.
 */
bool trial_attend(Runner *runner, const PlannedTrial *trial, CpuList cpus, Error *error);
/* Ends what is left of a trial and moves its files away. Nobody is at it, and the caller has the ledger's lock. */
bool trial_set_aside(Runner *runner, const PlannedTrial *trial, Error *error);
