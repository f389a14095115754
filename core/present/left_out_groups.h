/* The trials left out, gathered by their reason, for the report and the methods. */
#pragma once

#include "core/analysis/analysis.h"

typedef struct LeftOutGroup {
	Standing standing;
	const char *reason;
	bool reasons_differ; /* short trials are one group, whenever each ended */
	VEC(const Member *) members;
	const char *tables;   /* that they are left out of */
	const char *put_back; /* what becomes of the verdicts that they bear on */
} LeftOutGroup;

typedef VEC(LeftOutGroup) LeftOutGroups;

LeftOutGroups left_out_groups(Arena *arena, Analysis *analysis);
/* A paragraph that names them all; NULL for none. Unless `of_metrics`, only those that times to bugs leave out. */
const char *words_left_out(Arena *arena, Analysis *analysis, bool of_metrics);
