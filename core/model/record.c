#include "core/model/record.h"

#include "core/base/map.h"

Totals totals_unknown(void)
{
	return (Totals){{NAN, NAN, NAN, NAN}, NAN,  NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN,
	                COST_UNKNOWN,         false};
}

const char *setup_fact(const Setup *setup, const char *name)
{
	VEC_EACH (fact, setup->facts)
		if (text_equal(fact->name, name))
			return fact->value;
	return NULL;
}

bool setup_can_tell(const Setup *setup, const char *name)
{
	if (name[0] == '$')
		return setup->knows_environment;
	if (name[0] == '-' && !text_equal(name, FACT_SEEDS))
		return setup->knows_command;
	return setup_fact(setup, name) != NULL;
}

enum { FEWEST_INDEXED = 16 };

/* The slot with that name, or the empty one where it belongs. There are two to four slots for each event. */
static uint32_t *slot_of(const BugLog *log, const char *name)
{
	size_t mask = ((size_t)4 << (63 - __builtin_clzll(log->events.count))) - 1;
	for (size_t i = hash_bytes(0, name, strlen(name));; i++) {
		uint32_t *slot = &log->index[i & mask];
		if (!*slot || *slot > log->events.count || text_equal(log->events.at[*slot - 1].name, name))
			return slot;
	}
}

static BugEvent *event_named(const BugLog *log, const char *name)
{
	if (log->events.count >= FEWEST_INDEXED) {
		uint32_t place = *slot_of(log, name);
		return place && place <= log->events.count ? &log->events.at[place - 1] : NULL;
	}
	VEC_EACH (event, log->events)
		if (text_equal(event->name, name))
			return event;
	return NULL;
}

void bug_log_add(Arena *arena, BugLog *log, BugEvent event)
{
	BugEvent *earlier = event_named(log, event.name);
	if (earlier) {
		earlier->reached_s = fmin(earlier->reached_s, event.reached_s);
		earlier->triggered_s = fmin(earlier->triggered_s, event.triggered_s);
		if (event.crash && (!earlier->crash || event.crash->input_size < earlier->crash->input_size))
			earlier->crash = crash_copy(arena, event.crash);
		return;
	}
	event.name = arena_string(arena, event.name);
	event.crash = crash_copy(arena, event.crash);
	VEC_PUSH(arena, log->events, event);
	size_t count = log->events.count;
	if (count < FEWEST_INDEXED)
		return;
	bool has_doubled = !(count & (count - 1));
	if (has_doubled)
		log->index = ARENA_NEW(arena, uint32_t, 4 * count);
	for (size_t i = has_doubled ? 0 : count - 1; i < count; i++)
		*slot_of(log, log->events.at[i].name) = (uint32_t)i + 1;
}

const BugEvent *bug_log_find(const BugLog *log, const char *name)
{
	return event_named(log, name);
}

static uint64_t hash_number(uint64_t hash, double value)
{
	value = known_or(value, -1);
	return hash_bytes(hash, &value, sizeof value);
}

uint64_t record_fingerprint(const Record *record)
{
	uint64_t hash = record->timeline ? record->timeline->fingerprint : 0;
	if (record->totals) {
		const Totals *totals = record->totals;
		double values[4 + QUANTITY_COUNT] = {totals->duration_s, totals->executions, totals->start_unix_s,
		                                     totals->execs_per_s};
		memcpy(values + 4, totals->value, sizeof totals->value);
		EACH (value, values, COUNT_OF(values))
			*value = known_or(*value, -1);
		hash = hash_bytes(hash, values, sizeof values);
	}
	if (record->bitmap)
		hash = hash_bytes(hash, record->bitmap->words, bitmap_word_count(record->bitmap->slots) * sizeof(uint64_t));
	if (record->bugs)
		VEC_EACH (event, record->bugs->events) /* a sum, as their order is free */
			hash += hash_number(hash_number(hash_bytes(0, event->name, strlen(event->name)), event->reached_s),
			                    event->triggered_s);
	return hash;
}

double record_final(const Record *record)
{
	double in_rows = record->timeline ? series_row_at(record->timeline->series[QUANTITY_COVERAGE], INFINITY) : NAN;
	return known_or(in_rows, record->totals ? record->totals->value[QUANTITY_COVERAGE] : NAN);
}

bool record_is_distinctive(const Record *record)
{
	if (record->timeline)
		return record->timeline->rows > 2;
	return record->totals && known(record->totals->executions);
}

static bool has_final_coverage(const Record *record)
{
	return record->totals && known(record->totals->value[QUANTITY_COVERAGE]);
}

bool records_overlap(const Record *a, const Record *b)
{
	bool both_cover = (a->timeline || has_final_coverage(a)) && (b->timeline || has_final_coverage(b));
	return (both_cover && text_equal(a->measurement, b->measurement)) || (a->bitmap && b->bitmap) ||
	       (a->bugs && b->bugs && a->bugs->labelled == b->bugs->labelled && text_equal(a->measurement, b->measurement));
}
