/* Executions over time. It changes in every row, so rows are stored as differences, mostly 2 or 4 bytes each. */
#pragma once

#include "core/model/whole_row.h"
#include "core/stats/series.h"

#include <endian.h>

enum { PACE_ROWS_PER_MARK = 128 };

/* The state after some row, from which decoding can go on. */
typedef struct PaceMark {
	uint64_t time_ms, executions;
	size_t offset;
} PaceMark;

typedef struct Pace {
	const uint8_t *bytes; /* borrowed, like the marks */
	const PaceMark *marks;
	size_t mark_count, rows;
	PaceMark last;
	double shift_s; /* added to every time */
} Pace;

typedef struct PaceWriter {
	uint8_t *bytes;
	size_t capacity, rows;
	VEC(PaceMark) marks;
	PaceMark last;
	bool has_unusual_row; /* since the last mark */
} PaceWriter;

void pace_writer_free(PaceWriter *writer);
Pace pace_copy(Arena *arena, const PaceWriter *writer);

/* A time or a count below the last one is raised to it. Both must be between 0 and 1e15. */
void pace_add(PaceWriter *writer, double time_s, double executions);

/* A usual row: its whole seconds and its executions since the one before, each below its limit. Little-endian. */
typedef uint32_t PaceStep;

enum { PACE_STEP_BITS = 6, PACE_STEP_LIMIT_S = 63, PACE_STEP_LIMIT_EXECUTIONS = 1 << 26 };

static inline PaceStep pace_step(uint64_t seconds, uint64_t executions)
{
	return htole32((uint32_t)(executions << PACE_STEP_BITS | seconds));
}

/* The steps from `last`, which was just added, through the `count` rows after it. */
void pace_add_steps(PaceWriter *writer, const WholeRow *last, const PaceStep *steps, size_t count);

/* Walks the rows: start from {.pace = pace}. */
typedef struct PaceCursor {
	const Pace *pace;
	PaceMark at;
	PaceStep base;     /* of the packed stretch at hand */
	size_t packed_end; /* the offset after that */
} PaceCursor;

/* The next row as (seconds, executions); false after the last. */
bool pace_next(PaceCursor *cursor, Point *row);
/* Executions in the last row at or before the time; unknown when there is none. */
double pace_row_at(const Pace *pace, double time_s);
/* Executions on the straight lines from (0, 0) through the rows; flat after the last. */
double pace_value_at(const Pace *pace, double time_s);
/* The time of the last row with at most that many executions; unknown when there is none. */
double pace_time_of(const Pace *pace, double executions);
double pace_end_s(const Pace *pace);
/* The executions of several instances added up. */
Pace pace_sum(Arena *arena, const Pace *all, size_t count);
