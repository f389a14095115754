#include "importers/guess/events.h"

#include "core/base/partition.h"
#include "importers/grid/fields.h"

enum { MOST_STATUS_CODES = 4, FEWEST_TRIALS = 4 };

static bool names_trials(const ColumnInfo *column)
{
	return column->meaning.role == ROLE_TRIAL || column->meaning.role == ROLE_SEED;
}

static bool may_hold_events(ColumnList columns)
{
	bool has_trials = false;
	VEC_EACH (column, columns) {
		Role role = column->meaning.role;
		has_trials |= names_trials(column);
		if (role > ROLE_TRIAL && role != ROLE_SEED && role != ROLE_TIME && role != ROLE_NONE)
			return false;
	}
	return has_trials && columns_best(columns, ROLE_TIME) >= 0;
}

typedef struct Times {
	size_t blanks, rises, falls; /* the last two from one row of a trial to its next */
} Times;

static Times times_of(Arena *arena, const Region *region, int column, Partition trials)
{
	Times times = {0};
	double *last_s = ARENA_NEW(arena, double, trials.groups);
	for (size_t i = 0; i < trials.items; i++) {
		Span cell = grid_cell(region->grid, region->from + i, column);
		double time_s = field_duration(cell, 1), *before_s = &last_s[trials.group[i]];
		times.blanks += field_is_blank(cell);
		times.rises += *before_s > 0 && time_s > *before_s;
		times.falls += time_s < *before_s;
		*before_s = known_or(time_s, *before_s);
	}
	return times;
}

/* One column has each of its few values once in a trial, and no other could be a result. */
static Events events_within(Arena *arena, const Region *region, ColumnList columns)
{
	const Events none = {-1};
	size_t rows = region->to - region->from;
	Partition trials = partition_whole(arena, rows);
	VEC_EACH (column, columns)
		if (column->meaning.role <= ROLE_TRIAL || names_trials(column))
			trials = partition_refine(arena, trials, region_partition(arena, region, (int)(column - columns.at)));
	Times times = times_of(arena, region, columns_best(columns, ROLE_TIME), trials);
	if (trials.groups < FEWEST_TRIALS || trials.groups == rows || (!times.blanks && 4 * times.falls <= times.rises))
		return none;
	Events events = {-1, times.blanks > 0};
	VEC_EACH (column, columns) {
		if (column->meaning.role != ROLE_NONE || column->content == CONTENT_NOTHING)
			continue;
		int index = (int)(column - columns.at);
		Partition values = region_partition(arena, region, index);
		bool is_number = column->content == CONTENT_NUMBERS;
		if (events.column < 0 && FEWEST_TRIALS * values.groups <= rows &&
		    partition_refine(arena, trials, values).groups == rows)
			events.column = index;
		else if (is_number && values.groups > MOST_STATUS_CODES)
			return none;
		events.is_sure &= !is_number && events.column == index;
	}
	return events;
}

Events events_of(const Region *region, ColumnList columns)
{
	Arena arena = {0};
	Events events = may_hold_events(columns) ? events_within(&arena, region, columns) : (Events){-1};
	arena_free(&arena);
	return events;
}
