/* Where a history changes, on many targets at once. A version's trials share a day and a machine, so every test
 * permutes whole versions. */
#pragma once

#include "core/stats/describe.h"

enum { FEWEST_VERSIONS = 5 };

typedef struct VersionValues {
	size_t versions, targets;
	const Sorted *at; /* by version, then target; empty where there is no trial */
} VersionValues;

/* The versions from `from` up to, but without, `to`. */
typedef struct Stretch {
	size_t from, to;
} Stretch;

typedef struct ChangePoint {
	size_t at;               /* the first version after it */
	size_t earliest, latest; /* that this may be */
	double p;                /* of the test that found it */
} ChangePoint;

typedef VEC(ChangePoint) ChangePoints;

/* In order. A history without a change has none, but for a share `alpha` of the time. */
ChangePoints change_points_find(Arena *arena, VersionValues values, double alpha);
/* The fewest versions among which a change can be significant. */
size_t change_points_fewest_versions(double alpha);
/* Whether two stretches differ, by the same statistic at one fixed place. */
double stretches_p(VersionValues values, Stretch before, Stretch after, double alpha);

/* How one target's mean ranks differ between two stretches. */
typedef struct RankShift {
	double lead; /* of the later; unknown where one has no trial */
	double p;    /* two-sided, by Student's test over versions */
} RankShift;

/* One for each target. */
RankShift *stretches_shifts(Arena *arena, VersionValues values, Stretch before, Stretch after);
