/* What a manifest says, in words. */
#pragma once

#include "core/analysis/analysis.h"
#include "core/model/campaign.h"

/* "720 CPU-hours" */
const char *words_cpu_hours(Arena *arena, double seconds);
/* "decided after 4 trials a side: against plain, dict is better overall" */
const char *words_stop(Arena *arena, const Plan *plan, const RunStop *stop);
/* How many trials finished, died and were spared, what was decided, and what that saved. */
const char *words_run_outcome(Arena *arena, const Manifest *manifest);
/* Sentences for the methods: how and where the trials were run.  They say only what the record shows. */
NameList words_runs(Arena *arena, const Analysis *analysis);
