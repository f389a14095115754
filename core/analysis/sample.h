/* The values that a cell brings to a test. Replicates of one seed count once, as their median. */
#pragma once

#include "core/analysis/analysis.h"

/* Which trials count; zeroed, the included ones. */
typedef struct Selection {
	int group;     /* only that throughput group */
	bool put_back; /* short and excluded trials too */
} Selection;

bool selection_has(Selection selection, const Member *member);

/* A trial's value, or NAN. */
typedef double (*MemberValue)(const Member *member, const void *context);

typedef struct Observation {
	double value;
	const Member *member; /* the first of its replicates */
} Observation;

typedef struct Sample {
	const Observation *observations; /* in rising order */
	Sorted values;
	Description about;
	size_t unknown; /* selected trials that have no value */
} Sample;

/* `cell` may be NULL. */
Sample cell_sample(Arena *arena, const Cell *cell, Selection selection, MemberValue value, const void *context);
/* A sample of some observations, which it puts in order. */
Sample sample_of(Arena *arena, Observation *observations, size_t count);
Description cell_describe(const Cell *cell, Selection selection, MemberValue value, const void *context);
/* The included trials whose value is 1, of the `count` that have 0 or 1. A seed counts if half its replicates do. */
size_t cell_count_true(const Cell *cell, MemberValue value, const void *context, size_t *count);
/* A MemberValue for a metric at the horizon; the context points to its MetricId. */
double member_metric(const Member *member, const void *metric);

static inline double description_center(Description about, Center center)
{
	return center == CENTER_MEAN ? about.mean : about.median;
}
