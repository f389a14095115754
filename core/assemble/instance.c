#include "core/assemble/instance.h"

#include "core/assemble/reconcile.h"
#include "core/assemble/timeline.h"

static void merge_setup(Arena *arena, Setup *setup, const Setup *more)
{
	VEC_EACH (fact, more->facts)
		if (!setup_fact(setup, fact->name))
			VEC_PUSH(arena, setup->facts, *fact);
	setup->banner = setup->banner ? setup->banner : more->banner;
	setup->instance = setup->instance ? setup->instance : more->instance;
	setup->random_seed = setup->random_seed ? setup->random_seed : more->random_seed;
	setup->is_main |= more->is_main;
	setup->resumed |= more->resumed;
	setup->knows_command |= more->knows_command;
	setup->knows_environment |= more->knows_environment;
	setup->shares_corpus |= more->shares_corpus;
	setup->has_no_clock |= more->has_no_clock;
	setup->uninstrumented |= more->uninstrumented;
	setup->dates_crash_early |= more->dates_crash_early;
	setup->logs_no_end |= more->logs_no_end;
}

void instance_shift(Arena *arena, Instance *instance, double shift_s)
{
	EACH (curve, instance->curve, QUANTITY_COUNT) {
		curve->series = series_transformed(arena, curve->series, shift_s, 1);
		curve->cut_s += curve->cut_s > 0 ? shift_s : 0;
	}
	instance->pace.shift_s += shift_s;
	instance->end_s += shift_s;
	instance->last_row_s += shift_s;
	instance->first_crash_s += shift_s;
}

/* Dated rows count from start_time, unless that belongs to another launch. */
static double rows_delay(const Timeline *timeline, const Totals *totals)
{
	double delay_s = timeline->origin_unix_s - totals->start_unix_s;
	bool too_early = delay_s < (timeline->open_ended ? -timeline->end_s : -60);
	return !known(delay_s) || too_early || delay_s > known_or(totals->duration_s, 86400) ? 0 : delay_s;
}

static void take_rows(Assembly *assembly, Instance *instance, const Placement *part)
{
	const Timeline *timeline = timeline_settle(part->record->timeline, &instance->totals);
	if (timeline->with_last_row)
		notice_add(&assembly->arena, &assembly->notices, SEVERITY_WARNING,
		           "%s:%zu: the last row lies far beyond the others and the recorded totals, and is skipped",
		           part->file, timeline->last_row_line);
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		instance->curve[quantity].series = timeline->series[quantity];
	instance->coverage_by_executions = timeline->coverage_by_executions;
	/* AFL-HIER writes a count there. */
	if (text_equal(part->record->unit, UNIT_MAP_PERCENT) &&
	    known(series_reaches(timeline->series[QUANTITY_COVERAGE], 100.01))) {
		notice_add(&assembly->arena, &assembly->notices, SEVERITY_WARNING,
		           "%s: map_size passes 100%%, so it is no share of the map, and is not used", part->file);
		instance->curve[QUANTITY_COVERAGE].series = (Series){0};
		instance->coverage_by_executions = NULL;
	}
	if (instance->curve[QUANTITY_COVERAGE].series.count) {
		if (!text_equal(instance->unit, part->record->unit))
			instance->curve[QUANTITY_COVERAGE].at_end = NAN;
		instance->unit = part->record->unit;
	}
	instance->pace = timeline->pace;
	instance->end_s = instance->last_row_s = timeline->end_s;
	instance->fingerprint = timeline->rows > 2 && timeline->series[QUANTITY_COVERAGE].count ? timeline->fingerprint : 0;
	instance->has_rows = true;
	instance->open_ended = timeline->open_ended && !known(instance->totals.duration_s);
	instance->resumed = timeline->resumed;
	instance->start_unix_s = known_or(instance->start_unix_s, timeline->origin_unix_s);
	instance_shift(&assembly->arena, instance, rows_delay(timeline, &instance->totals));
	/* Totals that cover the last launch alone are no totals of the trial. */
	if (timeline->joined && timeline->pace.rows && instance->totals.executions < (double)timeline->pace.last.executions)
		instance->totals.executions = NAN;
}

static void settle_rate(Instance *instance)
{
	const Totals *totals = &instance->totals;
	double in_rows = instance->pace.rows ? (double)instance->pace.last.executions : NAN;
	bool totals_serve = totals->duration_s > 0 && known(totals->executions) &&
	                    !(in_rows > totals->executions && instance->last_row_s > totals->duration_s);
	double duration_s = totals_serve ? totals->duration_s : pace_end_s(&instance->pace);
	instance->executions = totals_serve ? totals->executions : in_rows;
	instance->execs_per_s = duration_s > 0 ? instance->executions / duration_s : totals->execs_per_s;
}

/* What the names in a fuzzer's folders of crashes say together. */
typedef struct SavedCrashes {
	double first_s;
	size_t seeds, untimed;
	bool listed;
} SavedCrashes;

static void add_saved_crashes(SavedCrashes *saved, const BugLog *log)
{
	const BugEvent *event = bug_log_find(log, FIRST_CRASH);
	saved->first_s = fmin(saved->first_s, event ? event->triggered_s : NAN);
	saved->seeds = MAX(saved->seeds, log->seeds);
	saved->untimed += log->untimed;
	saved->listed |= event != NULL;
}

static void settle_first_crash(Instance *instance, SavedCrashes saved)
{
	const Curve *crashes = &instance->curve[QUANTITY_CRASHES];
	double in_rows = series_reaches(crashes->series, (double)saved.seeds + 1),
	       finds = crashes->at_end - (double)saved.seeds;
	instance->counts_crashes = saved.listed || saved.seeds || crashes->series.count || known(crashes->at_end);
	if (known(saved.first_s))
		instance->first_crash_s = saved.untimed ? fmin(saved.first_s, in_rows) : saved.first_s;
	else if (known(in_rows))
		instance->first_crash_s = in_rows;
	else if (finds == 1)
		instance->first_crash_s = instance->totals.last_crash_unix_s - instance->totals.start_unix_s;
	else
		instance->first_crash_s = saved.listed || finds > 0 || !instance->counts_crashes ? NAN : INFINITY;
}

static void take_totals(Instance *instance, const Record *record)
{
	/* A duration alone, as Magma gives it, does not stand in the way of a fuzzer's totals. */
	double duration_s = fmax(instance->totals.duration_s, record->totals->duration_s);
	if (known(instance->totals.executions) || known(instance->totals.value[QUANTITY_COVERAGE]))
		return;
	instance->totals = *record->totals;
	if (!known(record->totals->executions))
		instance->totals.duration_s = duration_s;
	instance->unit = known(record->totals->value[QUANTITY_COVERAGE]) ? record->unit : NULL;
}

Instance instance_read(Assembly *assembly, const Placement *const *parts, size_t count, const char *measurement)
{
	Instance instance = {.totals = totals_unknown(), .end_s = NAN, .last_row_s = NAN, .name = parts[0]->instance};
	const Placement *rows = NULL;
	SavedCrashes saved = {.first_s = NAN};
	EACH (part, parts, count) {
		const Record *record = (*part)->record;
		bool wanted = text_equal(record->measurement, measurement);
		if (record->totals && wanted)
			take_totals(&instance, record);
		if (record->timeline && wanted &&
		    (!rows || (!known(record_final(rows->record)) && known(record_final(record)))))
			rows = *part;
		if (!instance.disk_path && (*part)->origin == ORIGIN_FUZZER)
			instance.disk_path = (*part)->disk_path;
		if (record->bitmap && wanted && !instance.bitmap)
			instance.bitmap = record->bitmap;
		if (record->setup)
			merge_setup(&assembly->arena, &instance.setup, record->setup);
		if (record->bugs && !record->bugs->labelled && wanted)
			add_saved_crashes(&saved, record->bugs);
	}
	/* Another measurement of the same run keeps the run's clock. */
	EACH (part, parts, measurement ? count : 0)
		if ((*part)->record->totals && !(*part)->record->measurement && !known(instance.totals.duration_s)) {
			instance.totals.start_unix_s = (*part)->record->totals->start_unix_s;
			instance.totals.duration_s = (*part)->record->totals->duration_s;
		}
	instance.start_unix_s = instance.totals.start_unix_s;
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
		instance.curve[quantity].at_end = instance.totals.value[quantity];
	if (rows)
		take_rows(assembly, &instance, rows);
	instance.end_s = fmax(instance.end_s, instance.totals.duration_s);
	instance.resumed |= instance.setup.resumed;
	settle_rate(&instance);
	settle_first_crash(&instance, saved);
	if (saved.seeds)
		notice_add(&assembly->arena, &assembly->notices, SEVERITY_NOTE, "%s: %zu saved crash%s a seed, and no find",
		           parts[0]->home, saved.seeds, saved.seeds == 1 ? " is" : "es are each");
	if (rows && !measurement)
		reconcile_rows(assembly, &instance, rows);
	return instance;
}
