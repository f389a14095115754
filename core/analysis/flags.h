/* What sets a trial apart from the others of its config and target. */
#pragma once

#include "core/analysis/verdict.h"

typedef enum Flag {
	FLAG_SLOW,
	FLAG_FAST,
	FLAG_LOW,
	FLAG_HIGH,
	FLAG_SHORT,
	FLAG_STALLED,
	FLAG_RESUMED,
	FLAG_DIFFERENT_SETUP,
	FLAG_DUPLICATE,
	FLAG_IRREGULAR,
	FLAG_COUNT,
} Flag;

const char *flag_name(Flag flag);
/* Sets every member's flags, and a sentence for each in flag_reasons. It does so once. */
void analysis_flag(Analysis *analysis);
/* Whether low or high are its only flags: a reason to look at a trial, but not to drop it. */
bool flagged_by_outcome(const Member *member);
