#include "importers/format/crash_table.h"

#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/format/bug_naming.h"
#include "importers/format/table_reader.h"

#include <nettle/base64.h>

const char *const crash_column_names[CRASH_COLUMN_COUNT] = {
    [CRASH_CONFIG] = "config", [CRASH_TARGET] = "target", [CRASH_TRIAL] = "trial",
    [CRASH_BUG] = "bug",       [CRASH_TIME] = "time",     [CRASH_OUTCOME] = "outcome",
    [CRASH_COUNT] = "crashes", [CRASH_END] = "end_s",     [CRASH_DEPTH] = "depth",
    [CRASH_KIND] = "kind",     [CRASH_STACK] = "stack",   [CRASH_INPUT] = "input",
    [CRASH_SIZE] = "size",     [CRASH_BYTES] = "base64",  [CRASH_PROVENANCE] = "provenance",
    [CRASH_NAMING] = "naming"};

const char *const crash_outcome_names[OUTCOME_COUNT] = {[OUTCOME_FOUND] = "found",
                                                        [OUTCOME_MISSED] = "missed",
                                                        [OUTCOME_SEED] = "seed",
                                                        [OUTCOME_HANG] = "timeout",
                                                        [OUTCOME_EXHAUSTED] = "out-of-memory",
                                                        [OUTCOME_NOT_REPRODUCED] = "not-reproduced",
                                                        [OUTCOME_TIMED_OUT] = "timed-out",
                                                        [OUTCOME_NO_REPORT] = "no-report"};

typedef struct CrashReader {
	TableReader table;
	Map logs; /* a BugLog for each Draft, by its address */
} CrashReader;

static bool is_header(Cells cells, const void *unused)
{
	(void)unused;
	EACH (name, crash_column_names, CRASH_OUTCOME + 1)
		if (cells_find(cells, *name) < 0)
			return false;
	return cells_find(cells, crash_column_names[CRASH_DEPTH]) >= 0;
}

static Bid bid(const Preview *preview)
{
	return sheet_find_header(preview->head, is_header, NULL) ? BID_CERTAIN : BID_NONE;
}

static BugLog *log_of(CrashReader *reader, const Draft *draft)
{
	MapEntry *entry = map_entry(&reader->logs, (Span){(const char *)&draft, sizeof draft});
	if (!entry->value)
		entry->value = arena_copy(&reader->table.set.arena, &(BugLog){.labelled = true}, 1, sizeof(BugLog));
	return entry->value;
}

/* Without the apostrophe that keeps a spreadsheet from reading it as a formula. */
static Span unguarded(Span cell)
{
	return span_after(cell, cell.length > 1 && cell.at[0] == '\'' && cell.at[1] && strchr("=+-@", cell.at[1]));
}

static Span decoded(Arena *arena, Span text)
{
	struct base64_decode_ctx decoder;
	size_t length = BASE64_DECODE_LENGTH(text.length);
	uint8_t *bytes = ARENA_NEW(arena, uint8_t, length + 1);
	base64_decode_init(&decoder);
	bool valid = base64_decode_update(&decoder, &length, bytes, text.length, text.at) && base64_decode_final(&decoder);
	return (Span){(const char *)bytes, valid ? length : 0};
}

static Crash crash_in(Arena *arena, const Span *cells, double size)
{
	Crash crash = {.kind = text_printable(arena, cells[CRASH_KIND]),
	               .input = cells[CRASH_INPUT].length ? text_printable(arena, cells[CRASH_INPUT]) : NULL,
	               .input_size = size,
	               .input_bytes = decoded(arena, cells[CRASH_BYTES])};
	for (Span rest = cells[CRASH_STACK], frame; span_next(&rest, ';', &frame);) {
		const char *at = span_find(frame, " at ");
		size_t length = at ? (size_t)(at - frame.at) : frame.length;
		VEC_PUSH(arena, crash.stack,
		         (Frame){text_printable(arena, (Span){frame.at, length}),
		                 text_printable(arena, span_after(frame, at ? length + strlen(" at ") : length))});
	}
	return crash;
}

static CrashOutcome outcome_named(Span name)
{
	CrashOutcome outcome = 0;
	while (outcome < OUTCOME_COUNT && !span_among(name, crash_outcome_names[outcome]))
		outcome++;
	return outcome;
}

/* False past the limit. */
static bool add_bug(Arena *arena, const Settings *settings, BugLog *log, const Span *cells, const double *numbers)
{
	Arena scratch = {0};
	Crash crash = crash_in(&scratch, cells, numbers[CRASH_SIZE]);
	const char *name = log->naming == NAMED_NOW ? bug_name_under(&scratch, settings, &crash)
	                                            : text_printable(&scratch, cells[CRASH_BUG]);
	bool fits = bug_log_add_within_limit(arena, log, (BugEvent){name, NAN, numbers[CRASH_TIME], &crash});
	arena_free(&scratch);
	return fits;
}

static void read_body(CrashReader *reader, Parse *parse, const Span *cells)
{
	static const Key like[] = {{"config", NULL, ROLE_CONFIG, FORCE_DEFINES},
	                           {"target", NULL, ROLE_TARGET, FORCE_DEFINES},
	                           {"trial", NULL, ROLE_TRIAL, FORCE_DEFINES}};
	static const CrashColumn numeric[] = {CRASH_TIME, CRASH_END, CRASH_DEPTH, CRASH_SIZE};
	TableReader *table = &reader->table;
	double numbers[CRASH_COLUMN_COUNT];
	/* A find with a damaged time is still no miss. */
	EACH (column, numeric, COUNT_OF(numeric))
		if (!read_number(table->sheet.style, parse, cells[*column], &numbers[*column]))
			numbers[*column] = NAN;
	CrashOutcome outcome = outcome_named(cells[CRASH_OUTCOME]);
	if (!cells[CRASH_CONFIG].length || !cells[CRASH_TARGET].length || !cells[CRASH_TRIAL].length ||
	    outcome == OUTCOME_COUNT || (outcome == OUTCOME_FOUND && !cells[CRASH_BUG].length)) {
		parse_complain(parse, "the row lacks its config, target, trial or bug, or has no known outcome");
		return;
	}
	Draft *draft = series_set_draft(&table->set, parse, (Keys){like, COUNT_OF(like)}, cells, (Span){"", 0});
	if (!draft)
		return;
	if (cells[CRASH_PROVENANCE].length) {
		Provenance provenance = provenance_parse(&table->set.arena, cells[CRASH_PROVENANCE]);
		series_set_describe(&table->set, draft, &provenance);
	}
	BugLog *log = log_of(reader, draft);
	/* A table without a depth has a row for each stack. */
	log->naming = !cells[CRASH_NAMING].length ? NAMED_EARLIER : known(numbers[CRASH_DEPTH]) ? NAMED_STORED : NAMED_NOW;
	log->depth = log->naming == NAMED_NOW
	                 ? parse->settings->depth
	                 : (int)CLAMP(known_or(numbers[CRASH_DEPTH], USUAL_DEPTH), 1, MOST_STACK_DEPTH);
	log->hangs += outcome == OUTCOME_HANG;
	log->exhausted += outcome == OUTCOME_EXHAUSTED;
	log->unnamed += outcome >= OUTCOME_NOT_REPRODUCED;
	draft->has_bugs = true;
	log->end_s = fmax(log->end_s, numbers[CRASH_END]);
	if (outcome == OUTCOME_FOUND && !add_bug(&table->set.arena, parse->settings, log, cells, numbers))
		error_set(&parse->refusal, TOO_MANY_BUGS);
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	TableReader *table = state;
	Span depth = cell_at(cells, table->column[CRASH_DEPTH]);
	bool has_depth = table->width && depth.length && is_digit(*depth.at);
	if (!has_depth && is_header(cells, NULL)) {
		for (CrashColumn column = 0; column < CRASH_COLUMN_COUNT; column++)
			table->column[column] = cells_find(cells, crash_column_names[column]);
		table_take_header(table, parse, cells);
	} else if (table->width && table_row_fits(table, parse, cells, (size_t)table->column[CRASH_OUTCOME] + 1)) {
		Span ordered[CRASH_COLUMN_COUNT];
		for (CrashColumn column = 0; column < CRASH_COLUMN_COUNT; column++)
			ordered[column] = unguarded(cell_at(cells, table->column[column]));
		read_body(state, parse, ordered);
	}
}

static void start(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_header, NULL), read_row, state);
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	CrashReader *reader = state;
	SeriesSet *set = &reader->table.set;
	sheet_finish(&reader->table.sheet, parse, tail);
	table_output(&reader->table, parse, output);
	for (size_t i = 0; i < output->records.count; i++) {
		const BugLog *log = log_of(reader, set->drafts.at[i]);
		BugLog kept = *log;
		kept.events.at = NULL;
		kept.events.count = 0;
		VEC_EACH (event, log->events)
			bug_log_add(output->arena, &kept, *event);
		output->records.at[i].bugs = OUTPUT_KEEP(output, kept);
	}
}

static void release(void *state)
{
	map_free(&((CrashReader *)state)->logs);
	table_release(state);
}

const Format crash_table_format = {.name = "crashes",
                                   .kind = KIND_TABLE,
                                   .feeds = FEED_LINES,
                                   .state_size = sizeof(CrashReader),
                                   .bid = bid,
                                   .start = start,
                                   .feed = sheet_feed,
                                   .finish = finish,
                                   .release = release};
