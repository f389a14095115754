/* What else changes from one version to the next, so that a change in results may not be the version's. */
#pragma once

#include "core/analysis/analysis.h"

typedef struct Circumstances {
	/* By version, then scope: the caveats for how its trials differ from the last earlier ones on that target. */
	unsigned *changed;
	/* What most versions have anew, and so marks none of them. */
	bool has_many_machines, is_built_anew;
} Circumstances;

Circumstances circumstances_of(Arena *arena, const Analysis *analysis, NameList versions);
