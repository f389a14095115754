/* Turns a file's rows into a Timeline: joins restarts, holds a clock that steps back, and skips a lone absurd row. */
#pragma once

#include "core/model/record.h"

/* What a file does not have is unknown. */
typedef struct Sighting {
	double time_s, executions;
	double value[QUANTITY_COUNT];
} Sighting;

static inline Sighting sighting_at(double time_s)
{
	return (Sighting){time_s, NAN, {NAN, NAN, NAN, NAN}};
}

/* Start from a zeroed one, and set the first four fields before any row. */
typedef struct TimelineBuilder {
	Rule rule;
	bool dated;         /* times are Unix seconds, and the first row is time 0 */
	bool open_ended;    /* see Timeline */
	bool by_executions; /* keep coverage against executions too */

	PointList series[QUANTITY_COUNT], coverage_by_executions;
	PaceWriter pace;
	size_t rows;
	Sighting last, held; /* as written; a row that may be absurd is held until the next one tells */
	size_t held_line;    /* 0 when none is held */
	double time_offset_s, execution_offset, end_s;
	double origin_s; /* the first row's time, as written */
	bool resumed, joined;
	size_t skipped, first_skipped_line;
} TimelineBuilder;

/* The time must be known, and no value negative or above 1e15. Lines count from 1. */
void timeline_add(TimelineBuilder *builder, const Sighting *row, size_t line);

enum { USUAL_STEP_S = 60 };

/*
 * The quick way for the rows inside a flat stretch, which matter to the pace alone. Each of them, and the row that is
 * added next, must have the last row's values, come within USUAL_STEP_S of the one before, and have from once to twice
 * its executions. False, having done nothing, if they must be added one by one.
 */
bool timeline_add_flat(TimelineBuilder *builder, WholeRows rows);
/* NULL without rows. More rows may be added afterwards. */
const Timeline *timeline_snapshot(Arena *arena, const TimelineBuilder *builder);
void timeline_builder_free(TimelineBuilder *builder);
/* The timeline with its last row, unless that lies far beyond the others and the totals, which may be NULL. */
const Timeline *timeline_settle(const Timeline *timeline, const Totals *totals);
