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
/* The names of its flags, joined by ; */
const char *member_flag_list(Arena *arena, const Member *member);
/* Sets every member's flags, and a sentence for each in flag_reasons. It does so once. */
void analysis_flag(Analysis *analysis);
/* The worst first. The first TROUBLE_COUNT call for a look; low and high do not, since they are outcomes. */
enum { TROUBLE_COUNT = 6 };
extern const Flag flags_by_weight[FLAG_COUNT];
/* The worst trouble that it has, or FLAG_COUNT. */
Flag member_trouble(const Member *member);
/* Whether low or high are its only flags: a reason to look at a trial, but not to drop it. */
bool flagged_by_outcome(const Member *member);
