/* Executions over time. It changes in every row, so rows are stored as varint differences, about 3 bytes each. */
#pragma once

#include "core/model/series.h"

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
} PaceWriter;

void pace_writer_free(PaceWriter *writer);
/* Makes room for the rows up to the next mark. For pace_add alone. */
void pace_writer_mark(PaceWriter *writer);
Pace pace_copy(Arena *arena, const PaceWriter *writer);

static inline uint8_t *varint_write(uint8_t *at, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		*at++ = (uint8_t)(value | 0x80);
	*at++ = (uint8_t)value;
	return at;
}

/* A time or a count below the last one is raised to it. Both must be between 0 and 1e15. */
static inline void pace_add(PaceWriter *writer, double time_s, double executions)
{
	if (writer->rows++ % PACE_ROWS_PER_MARK == 0)
		pace_writer_mark(writer);
	PaceMark last = writer->last;
	uint64_t time_ms = MAX((uint64_t)(int64_t)(time_s * 1000 + 0.499), last.time_ms);
	uint64_t count = MAX((uint64_t)(int64_t)executions, last.executions);
	uint64_t step_ms = time_ms - last.time_ms;
	/* The low bit says whether the step is in milliseconds or in whole seconds. */
	uint8_t *at = varint_write(writer->bytes + last.offset, step_ms % 1000 ? step_ms << 1 | 1 : step_ms / 1000 << 1);
	at = varint_write(at, count - last.executions);
	writer->last = (PaceMark){time_ms, count, (size_t)(at - writer->bytes)};
}

/* Rows of whole seconds and executions, in that order, `stride` numbers apart. */
typedef struct WholeRows {
	const int64_t *at;
	size_t count, stride;
} WholeRows;

/* Like pace_add for each, for rows that go on from the last one by the same steps as from `before`. */
void pace_add_rows(PaceWriter *writer, WholeRows rows, const int64_t before[2]);

/* Walks the rows: start from {.pace = pace}. */
typedef struct PaceCursor {
	const Pace *pace;
	PaceMark at;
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
