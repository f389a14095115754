#include "core/model/pace.h"

/* A row is a PaceStep, or else the byte UNUSUAL, with which no step begins, and varints of milliseconds and executions.
 */
enum { SECONDS_MASK = (1 << PACE_STEP_BITS) - 1, UNUSUAL = PACE_STEP_LIMIT_S, LONGEST_ROW = 21 };

/*
 * The rows between two marks are packed where their steps are alike: the byte PACKED, a step that none is below, and
 * for each row 15 bits of executions and one of seconds on top of that.
 */
typedef uint16_t PackedStep;
enum {
	PACKED = UNUSUAL | 1 << PACE_STEP_BITS,
	PACKED_EXECUTIONS = 1 << 15,
	PACKED_BITS = (PACKED_EXECUTIONS - 1) << PACE_STEP_BITS | 1
};

void pace_writer_free(PaceWriter *writer)
{
	free(writer->bytes);
	free(writer->marks.at);
	*writer = (PaceWriter){0};
}

static void pack_last_stretch(PaceWriter *writer)
{
	enum { STEPS_SAMPLED = 8 };
	PaceStep steps[PACE_ROWS_PER_MARK];
	PackedStep packed[PACE_ROWS_PER_MARK];
	size_t start = VEC_LAST(writer->marks).offset;
	if (writer->has_unusual_row)
		return;
	memcpy(steps, writer->bytes + start, sizeof steps);
	uint32_t seconds = SECONDS_MASK, executions = le32toh(steps[0]) >> PACE_STEP_BITS;
	EACH (step, steps, STEPS_SAMPLED)
		seconds = MIN(le32toh(*step) & SECONDS_MASK, seconds);
	PaceStep base = pace_step(seconds, executions - MIN(executions, PACKED_EXECUTIONS / 2));
	uint32_t bits = 0;
	for (size_t i = 0; i < PACE_ROWS_PER_MARK; i++) {
		uint32_t more = le32toh(steps[i]) - le32toh(base);
		bits |= more;
		packed[i] = (PackedStep)(more >> (PACE_STEP_BITS - 1) | (more & 1));
	}
	if (bits & ~(uint32_t)PACKED_BITS)
		return;
	uint8_t *at = writer->bytes + start;
	*at = PACKED;
	at = mempcpy(mempcpy(at + 1, &base, sizeof base), packed, sizeof packed);
	writer->last.offset = (size_t)(at - writer->bytes);
}

/* Also makes room for the rows up to the next mark. */
static void add_mark(PaceWriter *writer)
{
	if (writer->marks.count)
		pack_last_stretch(writer);
	writer->has_unusual_row = false;
	VEC_PUSH(NULL, writer->marks, writer->last);
	size_t needed = writer->last.offset + (size_t)PACE_ROWS_PER_MARK * LONGEST_ROW;
	if (writer->capacity < needed) {
		writer->capacity = 2 * needed;
		writer->bytes = memory_resize(writer->bytes, writer->capacity, 1);
	}
}

static uint8_t *varint_write(uint8_t *at, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		*at++ = (uint8_t)(value | 0x80);
	*at++ = (uint8_t)value;
	return at;
}

void pace_add(PaceWriter *writer, double time_s, double executions)
{
	if (writer->rows++ % PACE_ROWS_PER_MARK == 0)
		add_mark(writer);
	PaceMark last = writer->last;
	uint64_t time_ms = MAX((uint64_t)(int64_t)(time_s * 1000 + 0.499), last.time_ms);
	uint64_t count = MAX((uint64_t)(int64_t)executions, last.executions);
	uint64_t step_ms = time_ms - last.time_ms, more = count - last.executions;
	uint8_t *at = writer->bytes + last.offset;
	if (step_ms % 1000 == 0 && step_ms / 1000 < PACE_STEP_LIMIT_S && more < PACE_STEP_LIMIT_EXECUTIONS) {
		at = mempcpy(at, &(PaceStep){pace_step(step_ms / 1000, more)}, sizeof(PaceStep));
	} else {
		writer->has_unusual_row = true;
		*at = UNUSUAL;
		at = varint_write(varint_write(at + 1, step_ms), more);
	}
	writer->last = (PaceMark){time_ms, count, (size_t)(at - writer->bytes)};
}

void pace_add_steps(PaceWriter *writer, const WholeRow *last, const PaceStep *steps, size_t count)
{
	for (size_t rows; count; last += rows, steps += rows, count -= rows) {
		if (writer->rows % PACE_ROWS_PER_MARK == 0)
			add_mark(writer);
		rows = MIN(count, PACE_ROWS_PER_MARK - writer->rows % PACE_ROWS_PER_MARK);
		memcpy(writer->bytes + writer->last.offset, steps, rows * sizeof *steps);
		writer->rows += rows;
		writer->last.time_ms += (uint64_t)(last[rows].time - last->time) * 1000;
		writer->last.executions += (uint64_t)(last[rows].executions - last->executions);
		writer->last.offset += rows * sizeof *steps;
	}
}

Pace pace_copy(Arena *arena, const PaceWriter *writer)
{
	if (!writer->rows)
		return (Pace){0};
	return (Pace){.bytes = ARENA_COPY(arena, writer->bytes, writer->last.offset),
	              .marks = ARENA_COPY(arena, writer->marks.at, writer->marks.count),
	              .mark_count = writer->marks.count,
	              .rows = writer->rows,
	              .last = writer->last};
}

static inline uint64_t varint_read(const uint8_t *bytes, size_t *offset)
{
	uint64_t value = 0;
	for (int shift = 0;; shift += 7) {
		uint8_t byte = bytes[(*offset)++];
		value |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return value;
	}
}

static Point row_of(const Pace *pace, PaceMark mark)
{
	return (Point){(double)(int64_t)mark.time_ms / 1000 + pace->shift_s, (double)(int64_t)mark.executions};
}

__attribute__((always_inline)) static inline uint32_t step_read(PaceCursor *cursor)
{
	const uint8_t *bytes = cursor->pace->bytes;
	size_t *offset = &cursor->at.offset;
	if (*offset >= cursor->packed_end) {
		bool is_packed = bytes[*offset] == PACKED;
		memcpy(&cursor->base, bytes + *offset + is_packed, sizeof cursor->base);
		*offset += is_packed + sizeof cursor->base;
		if (!is_packed)
			return le32toh(cursor->base);
		cursor->packed_end = *offset + PACE_ROWS_PER_MARK * sizeof(PackedStep);
	}
	PackedStep more;
	memcpy(&more, bytes + *offset, sizeof more);
	*offset += sizeof more;
	return le32toh(cursor->base) + ((uint32_t)(more >> 1) << PACE_STEP_BITS | (more & 1U));
}

/* Inlined, so that a search keeps its cursor in registers. */
__attribute__((always_inline)) static inline bool advance(PaceCursor *cursor)
{
	const Pace *pace = cursor->pace;
	if (cursor->at.offset >= pace->last.offset)
		return false;
	PaceMark *at = &cursor->at;
	if (at->offset >= cursor->packed_end && pace->bytes[at->offset] == UNUSUAL) {
		at->offset++;
		at->time_ms += varint_read(pace->bytes, &at->offset);
		at->executions += varint_read(pace->bytes, &at->offset);
	} else {
		uint32_t step = step_read(cursor);
		at->time_ms += (uint64_t)(step & SECONDS_MASK) * 1000;
		at->executions += step >> PACE_STEP_BITS;
	}
	return true;
}

bool pace_next(PaceCursor *cursor, Point *row)
{
	if (!advance(cursor))
		return false;
	*row = row_of(cursor->pace, cursor->at);
	return true;
}

typedef struct Neighbours {
	Point before, after;
} Neighbours;

/* The last row within `limit` on both axes, and the row after it. */
static Neighbours rows_around(const Pace *pace, Point limit)
{
	Neighbours found = {{NAN, NAN}, {NAN, NAN}};
	if (!pace->rows)
		return found;
	size_t low = 0;
	for (size_t high = pace->mark_count; low + 1 < high;) {
		size_t middle = (low + high) / 2;
		Point row = row_of(pace, pace->marks[middle]);
		if (row.x <= limit.x && row.y <= limit.y)
			low = middle;
		else
			high = middle;
	}
	if (low)
		found.before = row_of(pace, pace->marks[low]);
	PaceCursor cursor = {pace, pace->marks[low]};
	while (advance(&cursor)) {
		Point row = row_of(pace, cursor.at);
		if (!(row.x <= limit.x && row.y <= limit.y))
			return (Neighbours){found.before, row};
		found.before = row;
	}
	return found;
}

double pace_row_at(const Pace *pace, double time_s)
{
	return rows_around(pace, (Point){time_s, INFINITY}).before.y;
}

double pace_value_at(const Pace *pace, double time_s)
{
	Neighbours rows = rows_around(pace, (Point){time_s, INFINITY});
	if (!known(rows.after.x))
		return rows.before.y;
	Point from = known(rows.before.x) ? rows.before : (Point){0, 0};
	return time_s <= from.x ? from.y : from.y + (rows.after.y - from.y) * (time_s - from.x) / (rows.after.x - from.x);
}

double pace_time_of(const Pace *pace, double executions)
{
	return rows_around(pace, (Point){INFINITY, executions}).before.x;
}

double pace_end_s(const Pace *pace)
{
	return pace->rows ? row_of(pace, pace->last).x : NAN;
}

/* One instance's executions at rising times, on the lines between its rows. */
typedef struct PaceWalk {
	PaceCursor cursor;
	Point before, after;
	bool more;
} PaceWalk;

static double walk_to(PaceWalk *walk, double time_s)
{
	while (walk->more && walk->after.x <= time_s) {
		walk->before = walk->after;
		walk->more = pace_next(&walk->cursor, &walk->after);
	}
	Point from = walk->before, to = walk->after;
	return walk->more ? from.y + (to.y - from.y) * (time_s - from.x) / (to.x - from.x) : from.y;
}

Pace pace_sum(Arena *arena, const Pace *all, size_t count)
{
	if (count < 2)
		return count ? all[0] : (Pace){0};
	Pace halves[] = {pace_sum(arena, all, count / 2), pace_sum(arena, all + count / 2, count - count / 2)};
	PaceWalk walks[2];
	for (size_t i = 0; i < 2; i++) {
		walks[i] = (PaceWalk){.cursor.pace = &halves[i], .before.x = fmax(halves[i].shift_s, 0)};
		walks[i].more = pace_next(&walks[i].cursor, &walks[i].after);
	}
	PaceWriter writer = {0};
	while (walks[0].more || walks[1].more) {
		double time_s = fmin(walks[0].more ? walks[0].after.x : INFINITY, walks[1].more ? walks[1].after.x : INFINITY);
		double total = 0;
		for (size_t i = 0; i < 2; i++)
			total += fmax(walk_to(&walks[i], time_s), 0);
		pace_add(&writer, CLAMP(time_s, 0, 1e15), fmin(total, 1e15));
	}
	Pace sum = pace_copy(arena, &writer);
	pace_writer_free(&writer);
	return sum;
}
