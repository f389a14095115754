/* Turns a file's rows into a Timeline: joins restarts, holds a clock that steps back, and skips a lone absurd row. */
#pragma once

#include "core/model/record.h"
#include "core/model/whole_row.h"

/* What a file does not have is unknown. */
typedef struct Sighting {
	double time_s, executions;
	double value[QUANTITY_COUNT];
} Sighting;

static inline Sighting sighting_at(double time_s)
{
	return (Sighting){time_s, NAN, {NAN, NAN, NAN, NAN}};
}

/* Start from a zeroed one, and set the first six fields before any row. */
typedef struct TimelineBuilder {
	Rule rule;
	bool dated; /* times are Unix seconds, and the first row is time 0 */
	Spacing spacing;
	bool open_ended;    /* see Timeline */
	bool by_executions; /* keep coverage against executions too */
	bool without_pace;  /* another count of the same run keeps it */

	PointList series[QUANTITY_COUNT];
	Stairs coverage_by_executions;
	PaceWriter pace;
	double executions; /* the highest so far, and whole */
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
/* The same where the next row is at hand, which spares holding back rows that lie far apart. */
void timeline_add_before(TimelineBuilder *builder, const Sighting *row, const Sighting *next, size_t line);

/*
 * The quick way for rows that go on as usual, with the same result as timeline_add. `last` is the row that was just
 * added, in seconds and with its coverage times `coverage_scale`, and `count` more come after it. Returns how many of
 * those it took; the next is for timeline_add.
 */
size_t timeline_add_steady(TimelineBuilder *builder, const WholeRow *last, size_t count, double coverage_scale);
/* NULL without rows. More rows may be added afterwards. */
const Timeline *timeline_snapshot(Arena *arena, const TimelineBuilder *builder);
void timeline_builder_free(TimelineBuilder *builder);
/* The timeline with its last row, unless that lies far beyond the others and the totals, which may be NULL. */
const Timeline *timeline_settle(const Timeline *timeline, const Totals *totals);
