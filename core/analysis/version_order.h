/* The configs of an analysis, as the versions of a history. */
#pragma once

#include "core/analysis/analysis.h"

typedef enum OrderedBy { ORDERED_AS_GIVEN, ORDERED_BY_START, ORDERED_BY_NAME } OrderedBy;

typedef struct VersionOrder {
	NameList names; /* the oldest first */
	OrderedBy by;
	size_t undated;     /* versions that record no start */
	bool is_arbitrary;  /* by names that are commits' hashes */
	bool runs_backward; /* as given, it is the opposite of their starts */
} VersionOrder;

/* By --order, which may name more, and may spell a commit longer or shorter; else by start; else by name. False if
 * --order places only some of them. */
bool versions_order(Arena *arena, const Analysis *analysis, VersionOrder *order, Error *error);
