#include "core/assemble/timeline.h"

#define COVERAGE(row) ((row)->value[QUANTITY_COVERAGE])

static uint64_t mix(uint64_t hash, double value)
{
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	return ((hash << 23 | hash >> 41) ^ bits) * 0x9e3779b97f4a7c15U;
}

static inline void append(TimelineBuilder *builder, const Sighting *row)
{
	double time_s = row->time_s + builder->time_offset_s, executions = row->executions + builder->execution_offset;
	builder->end_s = time_s = MAX(time_s, builder->end_s);
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (known(row->value[quantity]))
			points_add(&builder->series[quantity], time_s, row->value[quantity]);
	if (known(executions))
		pace_add(&builder->pace, MIN(time_s, 1e15), MIN(executions, 1e15));
	if (builder->by_executions && known(executions + COVERAGE(row)))
		points_add(&builder->coverage_by_executions, (double)builder->pace.last.executions, COVERAGE(row));
	builder->fingerprint =
	    mix(builder->fingerprint, row->time_s * 0.3183 + known_or(row->executions, 0) * 1.4142 +
	                                  known_or(COVERAGE(row), 0) * 2.7183 + known_or(row->value[QUANTITY_CORPUS], 0));
	builder->last = *row;
	builder->rows++;
}

/* After a kill, a resumed run steps back to its last saved state; only a new start falls to under half. */
static void follow_restart(TimelineBuilder *builder, const Sighting *row)
{
	const Sighting *last = &builder->last;
	bool counter_fell = row->executions < last->executions;
	bool counter_restarted = row->executions < last->executions / 2;
	bool clock_restarted =
	    !builder->dated && row->time_s < last->time_s &&
	    (known(row->executions) ? counter_fell && (counter_restarted || row->time_s < last->time_s / 2)
	                            : row->time_s < last->time_s / 10);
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
	} else if (builder->dated) {
		builder->origin_s = row.time_s;
		builder->time_offset_s = -row.time_s;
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
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		if (next->value[quantity] >= last->value[quantity] && held->value[quantity] > 2 * next->value[quantity] + 100)
			return true;
	return held->executions > 2 * next->executions + 1000 ||
	       (held->executions < last->executions / 2 && held->time_s >= last->time_s);
}

static inline bool follows_closely(const Sighting *last, const Sighting *row)
{
	double step_s = row->time_s - last->time_s;
	bool close = step_s >= 0 && step_s <= 60 && !(row->executions < last->executions) &&
	             !(row->executions > 2 * last->executions) && !(COVERAGE(row) == 0);
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		close &= !(row->value[quantity] > last->value[quantity] + 100);
	return close;
}

void timeline_add(TimelineBuilder *builder, const Sighting *row, size_t line)
{
	if (builder->held_line) {
		if (!held_row_is_absurd(builder, row))
			commit(builder, builder->held);
		else if (!builder->skipped++)
			builder->first_skipped_line = builder->held_line;
		builder->held_line = 0;
	}
	if (builder->rows && follows_closely(&builder->last, row)) {
		append(builder, row);
	} else {
		builder->held = *row;
		builder->held_line = line;
	}
}

static Timeline *copy_rows(Arena *arena, const TimelineBuilder *builder)
{
	Timeline *timeline = ARENA_NEW(arena, Timeline, 1);
	*timeline = (Timeline){.coverage_by_executions = series_copy(arena, builder->coverage_by_executions, RULE_STEP),
	                       .pace = pace_copy(arena, &builder->pace),
	                       .rows = builder->rows,
	                       .end_s = builder->end_s,
	                       .origin_unix_s = builder->dated ? builder->origin_s : NAN,
	                       .fingerprint = builder->fingerprint | 1,
	                       .resumed = builder->resumed,
	                       .joined = builder->joined,
	                       .open_ended = builder->open_ended};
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
	VEC_DUPLICATE(whole.coverage_by_executions);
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
	free(builder->coverage_by_executions.at);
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
