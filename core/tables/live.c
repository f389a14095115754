/* Each trial as it is now: dead, stalled, running or finished. */
#include "core/analysis/live.h"
#include "core/analysis/flags.h"
#include "core/present/sentences.h"
#include "core/tables/tables.h"

static const char *const health_names[HEALTH_COUNT] = {"dead", "stalled", "running", "finished"};

static void add_columns(Table *table, const Analysis *analysis)
{
	Unit unit = analysis->scopes.at->unit;
	VEC_EACH (scope, analysis->scopes)
		unit = text_equal(unit, scope->unit) ? unit : NULL;
	const Column columns[] = {
	    {"config", "config", COLUMN_NAME, ESSENTIAL},
	    {"target", "target", COLUMN_NAME, ESSENTIAL},
	    {"trial", "trial", COLUMN_NAME, ESSENTIAL},
	    {"state", "state", COLUMN_NAME, USEFUL},
	    {"clock_s", "clock", COLUMN_SECONDS, ESSENTIAL},
	    {"execs", "execs/s", COLUMN_NUMBER, ESSENTIAL},
	    {"coverage", unit ? arena_string(table->arena, unit) : "coverage", COLUMN_NUMBER, ESSENTIAL},
	    {"since_find_s", "last find", COLUMN_SECONDS, IMPORTANT},
	    {"crashes", "crashes", COLUMN_NUMBER, IMPORTANT},
	    {"cpu", "CPU", COLUMN_NUMBER, OPTIONAL},
	    {"flags", "flags", COLUMN_LIST, USEFUL},
	};
	TABLE_COLUMNS(table, columns);
}

static const char *describe_pulse(Arena *arena, const Member *member, Pulse pulse)
{
	const Trial *trial = member->trial;
	const RunTrial *record = trial->run_record;
	NameList sentences = flag_sentences(arena, member);
	if (pulse.health == HEALTH_STALLED && !(member->flags & BIT(FLAG_STALLED)))
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "Its process is there, but has written nothing for %s.",
		                      number_duration(arena, pulse.silent_s)));
	else if (trial->running && pulse.silent_s >= 1)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "Its figures are from %s; AFL writes them once a minute at first.",
		                      number_duration(arena, trial->end_s)));
	if (trial->problem)
		VEC_PUSH(arena, sentences, arena_printf(arena, "%s.", trial->problem));
	if (record && record->state == RUN_RUNNING && !trial->running)
		VEC_PUSH(arena, sentences, "Its runner is gone; `fuzzstat run` starts it anew.");
	if (record)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "CPU %d of %s%s.", record->cpu, record->machine,
		                      known(record->seed) ? arena_printf(arena, ", seed %.0f", record->seed) : ""));
	return arena_printf(arena, "%s – %s. %s", trial->id, health_names[pulse.health], names_join(arena, sentences, " "));
}

static void add_row(Table *table, const Member *member, Pulse pulse)
{
	static const Tone tones[HEALTH_COUNT] = {TONE_BAD, TONE_WARNING, TONE_GOOD, TONE_QUIET};
	const Trial *trial = member->trial;
	Row *row = table_add_row(table, trial->label[ROLE_TARGET], trial->label[ROLE_CONFIG]);
	row->trial = trial;
	row->section = health_names[pulse.health];
	row->rank = pulse.health;
	row->needs_a_look = pulse.health < HEALTH_RUNNING;
	row->detail = describe_pulse(table->arena, member, pulse);
	put_text(table, "trial", trial->label[ROLE_TRIAL]);
	put_text(table, "state", row->section)->tone = tones[pulse.health];
	put_number(table, "clock_s", pulse.clock_s);
	put_number(table, "execs", trial->execs_per_s);
	/* Until it is measured, its fuzzer's own count shows that it is at work. */
	const Coverage *coverage =
	    member->coverage || !trial->running ? member->coverage : trial_coverage(trial, OWN_MEASUREMENT);
	put_number(table, "coverage", coverage ? curve_at(&coverage->curve, INFINITY, trial->end_s) : NAN)->tone =
	    trial->running && (pulse.silent_s > trial->end_s || !member->coverage) ? TONE_QUIET : TONE_PLAIN;
	put_number(table, "since_find_s", pulse.since_find_s);
	put_number(table, "crashes", fmax(curve_at(&trial->crashes, INFINITY, trial->end_s), trial->crashes.at_end));
	put_number(table, "cpu", trial->run_record ? (double)trial->run_record->cpu : NAN);
	put_text(table, "flags", member_flag_list(table->arena, member))->tone = TONE_WARNING;
}

static const char *words_outlook(Arena *arena, Outlook outlook)
{
	NameList parts = {0};
	if (outlook.planned)
		VEC_PUSH(arena, parts, arena_printf(arena, "%zu of %zu trials done", outlook.done, outlook.planned));
	if (outlook.pause)
		VEC_PUSH(arena, parts, arena_printf(arena, "paused: %s", outlook.pause));
	else if (known(outlook.left_s))
		VEC_PUSH(arena, parts, arena_printf(arena, "%s left", number_duration(arena, ceil(outlook.left_s))));
	else
		VEC_PUSH(arena, parts,
		         outlook.is_active                ? "nothing says how long they are to run"
		         : outlook.done < outlook.planned ? "no runner is at work"
		                                          : "nothing is running");
	return names_join(arena, parts, ", ");
}

bool build_live(Table *table, Analysis *analysis, Error *error)
{
	(void)error;
	Arena *arena = table->arena;
	analysis_flag(analysis);
	add_columns(table, analysis);
	NameList counts = {0};
	for (Health health = 0; health < HEALTH_COUNT; health++) {
		size_t before = table->rows.count;
		VEC_EACH (member, analysis->members) {
			Pulse pulse = member_pulse(analysis, member);
			if (pulse.health == health)
				add_row(table, member, pulse);
		}
		if (table->rows.count > before)
			VEC_PUSH(arena, counts, arena_printf(arena, "%zu %s", table->rows.count - before, health_names[health]));
	}
	table->brief = names_join(arena, counts, " · ");
	table_add_finding(table, "%s", words_outlook(arena, campaign_outlook(analysis)));
	table->method = "Each trial when its files were read, with execs/s over its whole run. One that still runs is "
	                "flagged against the others of its config and target at the same age.";
	return true;
}
