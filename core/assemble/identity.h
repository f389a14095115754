/* Decides which placements are one trial: copies count once, and namesakes are kept apart. */
#pragma once

#include "core/assemble/placement.h"

typedef struct Bundle {
	const char *name;   /* the trial's, made unique */
	const char *origin; /* the source or folder that tells it from its namesakes; NULL without any */
	VEC(const Placement *) parts;
} Bundle;

typedef VEC(Bundle) BundleList;

/* Adds a bundle for each trial among placements that have one id and are sorted by home. */
bool bundle_namesakes(Arena *arena, const Placement *placements, size_t count, BundleList *bundles, Error *error);
