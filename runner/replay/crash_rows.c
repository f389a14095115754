#include "runner/replay/crash_rows.h"

#include "core/base/unicode.h"
#include "exporters/atomic_file.h"
#include "exporters/table/table_format.h"

#include <nettle/base64.h>

enum { MOST_FRAMES_KEPT = 32 };

#define PUT_TEXT(table, column, text) put_text(table, crash_column_names[column], text)
#define PUT_NUMBER(table, column, number) put_number(table, crash_column_names[column], number)

static const char *stack_text(Arena *arena, const Crash *crash)
{
	Stack stack = crash_own_stack(arena, crash);
	NameList frames = {0};
	EACH (frame, stack.at, MIN(stack.count, MOST_FRAMES_KEPT))
		VEC_PUSH(arena, frames,
		         *frame->place ? arena_printf(arena, "%s at %s", frame->function, frame->place) : frame->function);
	return names_join(arena, frames, ";");
}

static Table *crash_table_new(Arena *arena)
{
	Table *table = table_new(arena, "crashes", "", 0);
	for (CrashColumn id = 0; id < CRASH_COLUMN_COUNT; id++) {
		bool is_number = id == CRASH_TIME || id == CRASH_COUNT || id == CRASH_END || id == CRASH_DEPTH ||
		                 id == CRASH_SIZE || id == CRASH_NAMING;
		table_add_columns(table, &(Column){crash_column_names[id], "", is_number ? COLUMN_NUMBER : COLUMN_NAME}, 1);
	}
	return table;
}

/* With the id as it was read, so that it merges with the campaign. */
static void add_row(Table *table, const Trial *trial, const char *bug, CrashOutcome outcome, size_t crashes,
                    double depth)
{
	bool is_first = !table->rows.count || VEC_LAST(table->rows).trial != trial;
	table_add_row(table, trial->label_as_read[ROLE_TARGET], trial->label_as_read[ROLE_CONFIG])->trial = trial;
	PUT_TEXT(table, CRASH_PROVENANCE, is_first ? provenance_text(table->arena, trial->provenance) : NULL);
	PUT_TEXT(table, CRASH_TRIAL, trial->label_as_read[ROLE_TRIAL]);
	PUT_TEXT(table, CRASH_BUG, bug);
	PUT_TEXT(table, CRASH_OUTCOME, crash_outcome_names[outcome]);
	PUT_NUMBER(table, CRASH_COUNT, (double)crashes);
	PUT_NUMBER(table, CRASH_END, trial->open_ended ? NAN : trial->end_s);
	PUT_NUMBER(table, CRASH_DEPTH, depth);
	PUT_NUMBER(table, CRASH_NAMING, CRASH_NAMING_RULES);
}

static void put_input(Table *table, const TriagedCrash *crash)
{
	Arena *arena = table->arena;
	PUT_TEXT(table, CRASH_INPUT, text_printable(arena, span_of(crash->saved.path)));
	PUT_NUMBER(table, CRASH_SIZE, (double)crash->saved.size);
	const Crash *report = crash->reproduction.crash;
	if (!report)
		return;
	PUT_TEXT(table, CRASH_KIND, report->kind);
	PUT_TEXT(table, CRASH_STACK, stack_text(arena, report));
	Buffer bytes = {0};
	if (crash->saved.size <= MOST_INPUT_BYTES_KEPT && file_slurp(crash->saved.path, MOST_INPUT_BYTES_KEPT, &bytes)) {
		char *text = ARENA_NEW(arena, char, BASE64_ENCODE_RAW_LENGTH(bytes.length) + 1);
		base64_encode_raw(text, bytes.length, (const uint8_t *)buffer_text(&bytes));
		PUT_TEXT(table, CRASH_BYTES, text);
	}
	buffer_free(&bytes);
}

/* A trial's crashes that share a row. */
typedef struct Alike {
	size_t count;
	double first_s;
	const TriagedCrash *smallest;
} Alike;

static void add_finds(Table *table, const TriagedTrial *trial, NameList bugs, double depth)
{
	Arena *arena = table->arena;
	Map rows = {0};
	NameList keys = {0};
	VEC_EACH (bug, bugs)
		VEC_PUSH(arena, keys, *bug);
	VEC_EACH (crash, trial->crashes) {
		if (!crash_is_find(crash))
			continue;
		const Crash *report = crash->reproduction.crash;
		const char *key =
		    known(depth) ? crash->bug : arena_printf(arena, "%s %s", report->kind, stack_text(arena, report));
		Alike *alike = map_get(&rows, key);
		if (!alike) {
			map_put(&rows, key, alike = arena_copy(arena, &(Alike){0, NAN, crash}, 1, sizeof(Alike)));
			VEC_PUSH(arena, keys, key);
		}
		*alike = (Alike){alike->count + 1, fmin(alike->first_s, crash->saved.time_s),
		                 crash->saved.size < alike->smallest->saved.size ? crash : alike->smallest};
	}
	names_sort(&keys);
	if (!keys.count)
		add_row(table, trial->trial, NULL, OUTCOME_MISSED, 0, depth);
	VEC_EACH (key, keys) {
		const Alike *alike = map_get(&rows, *key);
		add_row(table, trial->trial, alike ? alike->smallest->bug : *key, alike ? OUTCOME_FOUND : OUTCOME_MISSED,
		        alike ? alike->count : 0, depth);
		if (alike) {
			PUT_NUMBER(table, CRASH_TIME, alike->first_s);
			put_input(table, alike->smallest);
		}
	}
	map_free(&rows);
}

void crash_rows_write(Buffer *out, const Triage *triage, int depth)
{
	Arena arena = {0};
	Table *table = crash_table_new(&arena);
	double stated = depth ? (double)depth : NAN;
	VEC_EACH (target, triage->targets) {
		NameList bugs = depth ? target_bugs(&arena, target) : (NameList){0};
		VEC_EACH (trial, target->trials) {
			if (!trial->lacks_files)
				add_finds(table, trial, bugs, stated);
			VEC_EACH (crash, trial->crashes)
				if (!crash_is_find(crash)) {
					add_row(table, trial->trial, NULL, crash_outcome(crash), 1, stated);
					put_input(table, crash);
				}
		}
	}
	write_csv_table(out, table, (TableStyle){0});
	arena_free(&arena);
}
