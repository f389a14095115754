#include "core/assemble/timeline.h"

#include "core/base/map.h"

#define COVERAGE(row) ((row)->value[QUANTITY_COVERAGE])

enum { USUAL_STEP_S = 60, USUAL_RISE = 100, MOST_STEADY_ROWS = 256 };

static void append(TimelineBuilder *builder, const Sighting *row)
{
	builder->rows++;
	builder->end_s = MAX(row->time_s + builder->time_offset_s, builder->end_s);
	if (known(row->executions)) {
		double executions = (double)(int64_t)MIN(row->executions + builder->execution_offset, 1e15);
		builder->executions = MAX(executions, builder->executions);
		if (!builder->without_pace)
			pace_add(&builder->pace, MIN(builder->end_s, 1e15), executions);
	}
#pragma GCC unroll 4
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (known(row->value[quantity]))
			points_add(&builder->series[quantity], builder->end_s, row->value[quantity]);
	if (builder->by_executions && known(row->executions + COVERAGE(row)))
		stairs_add(&builder->coverage_by_executions, builder->executions, COVERAGE(row));
	builder->last = *row;
}

/* After a kill, a resumed run steps back to its last saved state; only a new start falls to under half. */
static void follow_restart(TimelineBuilder *builder, const Sighting *row)
{
	const Sighting *last = &builder->last;
	bool counter_fell = row->executions < last->executions;
	if (!counter_fell && row->time_s >= last->time_s)
		return;
	bool counter_restarted = row->executions < last->executions / 2;
	bool clock_halved = row->time_s < last->time_s / 2;
	bool clock_restarted =
	    !builder->dated && row->time_s < last->time_s &&
	    (counter_fell ? counter_restarted || clock_halved
	                  : row->time_s < last->time_s / 10 || (clock_halved && row->time_s <= builder->origin_s));
	if (clock_restarted)
		builder->time_offset_s = builder->end_s;
	if (counter_fell && (counter_restarted || clock_restarted))
		builder->execution_offset += last->executions;
	builder->joined |= counter_restarted || clock_restarted;
	builder->resumed |= builder->joined || (counter_fell && row->time_s < last->time_s);
}

static void commit(TimelineBuilder *builder, Sighting row)
{
	if (builder->rows) {
		follow_restart(builder, &row);
	} else {
		builder->origin_s = row.time_s;
		builder->time_offset_s = builder->dated ? -row.time_s : 0;
	}
	/* Coverage is never lost altogether: a 0 after that is a figure that was not ready. */
	if (COVERAGE(&row) == 0 && builder->series[QUANTITY_COVERAGE].count &&
	    VEC_LAST(builder->series[QUANTITY_COVERAGE]).y > 0)
		COVERAGE(&row) = NAN;
	append(builder, &row);
}

static bool first_row_is_absurd(const TimelineBuilder *builder, const Sighting *held, const Sighting *next)
{
	return held->time_s - next->time_s > 1e7 || (builder->dated && held->time_s < 1e8 && next->time_s > 1e9) ||
	       (COVERAGE(next) > 0 && COVERAGE(held) > 10 * COVERAGE(next) + 1000);
}

/* The next row carries on from the one before, and the held row lies far off their line. */
static bool held_row_is_absurd(const TimelineBuilder *builder, const Sighting *next)
{
	const Sighting *last = &builder->last, *held = &builder->held;
	if (!builder->rows)
		return first_row_is_absurd(builder, held, next);
	if (next->time_s < last->time_s || next->executions < last->executions)
		return false;
	double slack_s = 60 + 2 * (next->time_s - last->time_s);
	/* Times that come from files' dates step back as a matter of course. */
	if (held->time_s - next->time_s > slack_s || (last->time_s - held->time_s > slack_s && !builder->open_ended))
		return true;
#pragma GCC unroll 4
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (held->value[quantity] > 2 * next->value[quantity] + 100 && next->value[quantity] >= last->value[quantity])
			return true;
	return held->executions > 2 * next->executions + 1000 ||
	       (held->executions < last->executions / 2 && held->time_s >= last->time_s);
}

static inline bool follows_closely(const Sighting *last, const Sighting *row)
{
	double step_s = row->time_s - last->time_s;
	if (!(step_s >= 0 && step_s <= USUAL_STEP_S) || row->executions < last->executions ||
	    row->executions > 2 * last->executions || COVERAGE(row) == 0)
		return false;
#pragma GCC unroll 4
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (row->value[quantity] > last->value[quantity] + USUAL_RISE)
			return false;
	return true;
}

static inline void settle_held_row(TimelineBuilder *builder, const Sighting *next)
{
	if (!builder->held_line)
		return;
	if (!held_row_is_absurd(builder, next))
		commit(builder, builder->held);
	else if (!builder->skipped++)
		builder->first_skipped_line = builder->held_line;
	builder->held_line = 0;
}

void timeline_add(TimelineBuilder *builder, const Sighting *row, size_t line)
{
	settle_held_row(builder, row);
	if (builder->rows && follows_closely(&builder->last, row)) {
		append(builder, row);
	} else {
		builder->held = *row;
		builder->held_line = line;
	}
}

void timeline_add_before(TimelineBuilder *builder, const Sighting *row, const Sighting *next, size_t line)
{
	settle_held_row(builder, row);
	bool is_on_the_way = builder->rows && builder->last.time_s <= row->time_s && row->time_s <= next->time_s &&
	                     !known(row->executions) && COVERAGE(row) != 0;
#pragma GCC unroll 4
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		is_on_the_way &= !(row->value[quantity] > next->value[quantity]);
	if (is_on_the_way)
		append(builder, row);
	else
		timeline_add(builder, row, line);
}

/* Rows 1 to `count` each follow closely on the one before, and in those of `changed` some count is another. */
typedef struct SteadyRows {
	const WholeRow *at;
	size_t count, changes;
	const WholeRow *changed[MOST_STEADY_ROWS];
	PaceStep steps[MOST_STEADY_ROWS];

} SteadyRows;

_Static_assert((int)QUANTITY_COUNT == (int)WHOLE_ROW_COUNTS, "a whole row has a count for each quantity");
_Static_assert((int)USUAL_STEP_S < (int)PACE_STEP_LIMIT_S, "a steady row is a step of the pace");

static bool counts_follow_closely(const WholeRow *row)
{
	bool leaps = !row->count[QUANTITY_COVERAGE];
#pragma GCC unroll 4
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		leaps |= row->count[quantity] > row[-1].count[quantity] + USUAL_RISE;
	return !leaps;
}

static void find_steady_rows(SteadyRows *steady, const WholeRow *last, size_t count)
{
	uint64_t most_executions = (uint64_t)MIN(last->executions, PACE_STEP_LIMIT_EXECUTIONS - 1);
	const WholeRow *row = last + 1, *end = row + MIN(count, MOST_STEADY_ROWS);
	size_t changes = 0;
#pragma GCC unroll 4
	for (PaceStep *step = steady->steps; row < end; row++) {
		uint64_t seconds = (uint64_t)(row->time - row[-1].time),
		         executions = (uint64_t)(row->executions - row[-1].executions);
		if (seconds > USUAL_STEP_S || executions > most_executions)
			break;

		*step++ = pace_step(seconds, executions);
		/* Without a branch, since finds come at random. */
		steady->changed[changes] = row;
		changes += memcmp(row->count, row[-1].count, sizeof row->count) != 0;
	}
	size_t close = 0;
	while (close < changes && counts_follow_closely(steady->changed[close]))
		close++;
	steady->at = last;
	steady->changes = close;
	steady->count = (size_t)((close < changes ? steady->changed[close] : row) - last) - 1;
}

/* Only the two ends of each flat stretch are added. */
static void add_steady_points(TimelineBuilder *builder, const SteadyRows *steady, Quantity quantity, double scale)
{
	PointList *points = &builder->series[quantity];
	const WholeRow *added = steady->at, *final = added + steady->count;
	double offset_s = builder->time_offset_s, value = builder->last.value[quantity];
	for (size_t i = 0; i < steady->changes; i++) {
		const WholeRow *row = steady->changed[i];
		if (row->count[quantity] == added->count[quantity])
			continue;
		if (row - 1 > added)
			points_add(points, (double)row[-1].time + offset_s, value);
		added = row;
		value = row->count[quantity] / scale;
		points_add(points, (double)row->time + offset_s, value);
	}
	if (final > added)
		points_add(points, (double) final->time + offset_s, value);
	builder->last.value[quantity] = value;
}

size_t timeline_add_steady(TimelineBuilder *builder, const WholeRow *last, size_t count, double coverage_scale)
{
	Sighting *sighting = &builder->last;
	bool held_back = sighting->time_s + builder->time_offset_s < builder->end_s ||
	                 sighting->executions + builder->execution_offset < builder->executions;
	if (builder->held_line || builder->by_executions || builder->without_pace || held_back ||
	    !last->count[QUANTITY_COVERAGE])
		return 0;
	SteadyRows steady;
	find_steady_rows(&steady, last, count);
	const WholeRow *final = last + steady.count;
	if (!steady.count || builder->end_s + (double) final->executions + builder->execution_offset > 1e14)
		return 0;
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (known(sighting->value[quantity]))
			add_steady_points(builder, &steady, quantity, quantity == QUANTITY_COVERAGE ? coverage_scale : 1);
	if (known(sighting->executions)) {
		pace_add_steps(&builder->pace, last, steady.steps, steady.count);
		builder->executions = (double)builder->pace.last.executions;
		sighting->executions = (double) final->executions;
	}
	sighting->time_s = (double) final->time;
	builder->end_s = sighting->time_s + builder->time_offset_s;
	builder->rows += steady.count;
	return steady.count;
}

/* Of the coverage, the number of rows and the pace, though of a long pace only its start and its marks. */
static uint64_t fingerprint_of(const TimelineBuilder *builder)
{
	const PaceWriter *pace = &builder->pace;
	uint64_t hash = hash_bytes(builder->rows, pace->bytes, MIN(pace->last.offset, 1024));
	VEC_EACH (mark, pace->marks)
		hash = hash * 31 + mark->executions;
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		VEC_EACH (point, builder->series[quantity]) {
			uint64_t bits[2];
			memcpy(bits, point, sizeof bits);
			hash = (hash << 23 | hash >> 41) * 0x9e3779b97f4a7c15U + bits[0] * 1000003 + bits[1];
		}
	return (hash + (uint64_t)builder->executions) << 1 | 1;
}

static Timeline *copy_rows(Arena *arena, const TimelineBuilder *builder)
{
	Timeline *timeline = ARENA_NEW(arena, Timeline, 1);
	*timeline = (Timeline){.coverage_by_executions = stairs_copy(arena, &builder->coverage_by_executions),
	                       .pace = pace_copy(arena, &builder->pace),
	                       .rows = builder->rows,
	                       .end_s = builder->end_s,
	                       .origin_unix_s = builder->dated ? builder->origin_s : NAN,
	                       .fingerprint = fingerprint_of(builder),
	                       .resumed = builder->resumed,
	                       .joined = builder->joined,
	                       .open_ended = builder->open_ended,
	                       .spacing = builder->spacing};
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		timeline->series[quantity] = series_copy(arena, builder->series[quantity], builder->rule);
	return timeline;
}

static void *duplicate(const void *items, size_t capacity, size_t used, size_t size)
{
	return items ? memcpy(memory_resize(NULL, capacity, size), items, used * size) : NULL;
}

#define VEC_DUPLICATE(vec) ((vec).at = duplicate((vec).at, (vec).capacity, (vec).count, sizeof *(vec).at))

const Timeline *timeline_snapshot(Arena *arena, const TimelineBuilder *builder)
{
	if (!builder->held_line)
		return builder->rows ? copy_rows(arena, builder) : NULL;
	TimelineBuilder whole = *builder;
	EACH (series, whole.series, QUANTITY_COUNT)
		VEC_DUPLICATE(*series);
	VEC_DUPLICATE(whole.coverage_by_executions.landings);
	VEC_DUPLICATE(whole.coverage_by_executions.steps);
	VEC_DUPLICATE(whole.pace.marks);
	whole.pace.bytes = duplicate(whole.pace.bytes, whole.pace.capacity, whole.pace.last.offset, 1);
	commit(&whole, whole.held);
	Timeline *with_last_row = copy_rows(arena, &whole);
	timeline_builder_free(&whole);

	const Sighting *last = &builder->last, *held = &builder->held;
	bool leaps = held->time_s - last->time_s > fmax(builder->end_s, 600) || COVERAGE(held) > 2 * COVERAGE(last) + 100 ||
	             held->executions > 100 * last->executions + 1e9;
	if (!builder->rows || !leaps)
		return with_last_row;
	Timeline *without = copy_rows(arena, builder);
	without->with_last_row = with_last_row;
	without->last_row_line = builder->held_line;
	return without;
}

void timeline_builder_free(TimelineBuilder *builder)
{
	EACH (series, builder->series, QUANTITY_COUNT)
		free(series->at);
	stairs_free(&builder->coverage_by_executions);
	pace_writer_free(&builder->pace);
	*builder = (TimelineBuilder){0};
}

static bool time_is_absurd(const Timeline *before, const Timeline *after, double duration_s)
{
	if (after->end_s - before->end_s <= fmax(before->end_s, 600))
		return false;
	/* A duration under the earlier rows is stale, and proves nothing. */
	if (duration_s >= 0.9 * before->end_s - 120 && !before->joined)
		return after->end_s > 1.5 * duration_s + 600;
	double executions = (double)before->pace.last.executions;
	bool stood_still = before->rows > 2 && before->pace.rows && (double)after->pace.last.executions < 1.1 * executions;
	return after->end_s > (stood_still ? 20 * before->end_s + 3600 : 100 * before->end_s + 30 * 86400);
}

const Timeline *timeline_settle(const Timeline *timeline, const Totals *totals)
{
	const Timeline *whole = timeline->with_last_row;
	if (!whole)
		return timeline;
	Totals recorded = totals ? *totals : totals_unknown();
	double before = series_row_at(timeline->series[QUANTITY_COVERAGE], INFINITY),
	       after = series_row_at(whole->series[QUANTITY_COVERAGE], INFINITY);
	double total = recorded.value[QUANTITY_COVERAGE], plausible = timeline->rows > 3 ? 50 * before + 1e5 : 1e9;
	if (total >= before && whole->end_s <= recorded.duration_s + 120)
		plausible = 2 * total + 100;
	bool absurd =
	    time_is_absurd(timeline, whole, recorded.duration_s) ||
	    (after > 2 * before + 100 && after > fmin(plausible, recorded.map_size)) ||
	    (timeline->rows > 3 && (double)whole->pace.last.executions >
	                               100 * fmax((double)timeline->pace.last.executions, recorded.executions) + 1e9);
	return absurd ? timeline : whole;
}
