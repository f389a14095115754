/* FuzzBench's data.csv. A snapshot is repeated for each of its crashes. */
#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/format/bug_naming.h"
#include "importers/format/format.h"
#include "importers/format/fuzzbench_scan.h"
#include "importers/format/table_reader.h"
#include "importers/grid/fields.h"
#include "importers/grid/line_scan.h"
#include "importers/grid/sheet.h"

static const char *const keys[COLUMN_COUNT] = {"fuzzer",        "benchmark",  "trial_id",     "time",
                                               "edges_covered", "experiment", "bugs_covered", "crash_key"};

typedef struct FuzzbenchReader {
	TableReader table;
	Map reports;       /* a BugLog for each Draft that has crash keys, by its address */
	Draft *latest;     /* of the last row that the general reader took */
	SnapshotRows rows; /* for feed() alone */
} FuzzbenchReader;

static bool is_header(Cells cells, const void *unused)
{
	(void)unused;
	EACH (key, keys, REQUIRED_COUNT)
		if (cells_find(cells, *key) < 0)
			return false;
	return true;
}

static Bid bid(const Preview *preview)
{
	bool redirected = false;
	for (Role role = 0; role < ROLE_COUNT; role++) {
		const char *name = chosen_column(preview->settings, role);
		bool is_key = role <= ROLE_TRIAL && name &&
		              (strchr(name, '+') || text_among(name, "fuzzer benchmark trial_id experiment -") ||
		               text_starts(name, "path:"));
		redirected |= name && !is_key && role != ROLE_IGNORED;
	}
	return !redirected && sheet_find_header(preview->head, is_header, NULL) ? BID_CERTAIN : BID_NONE;
}

static Draft *draft_of(TableReader *reader, Parse *parse, Cells cells)
{
	static const Key like[] = {{"fuzzer", NULL, ROLE_CONFIG, FORCE_DEFINES},
	                           {"benchmark", NULL, ROLE_TARGET, FORCE_DEFINES},
	                           {"trial_id", NULL, ROLE_TRIAL, FORCE_DEFINES},
	                           {"experiment", NULL, ROLE_CONFIG, FORCE_QUALIFIES}};
	const int *column = reader->column;
	const Span values[] = {cell_at(cells, column[FUZZER]), cell_at(cells, column[BENCHMARK]),
	                       cell_at(cells, column[TRIAL_ID]), cell_at(cells, column[EXPERIMENT])};
	if (values[0].length && values[1].length && values[2].length)
		return series_set_draft(&reader->set, parse, (Keys){like, COUNT_OF(like)}, values, (Span){"", 0});
	parse_complain(parse, "the row lacks its fuzzer, benchmark or trial_id");
	return NULL;
}

static BugLog *reports_of(FuzzbenchReader *reader, const Draft *draft, const Parse *parse)
{
	MapEntry *entry = map_entry(&reader->reports, (Span){(const char *)&draft, sizeof draft});
	if (!entry->value)
		entry->value =
		    arena_copy(&reader->table.set.arena, &(BugLog){.depth = parse->settings->depth}, 1, sizeof(BugLog));
	return entry->value;
}

/* The key is ClusterFuzz's: the kind, a colon, and a line for each of the top frames. */
static void add_crash(Arena *arena, const Settings *settings, BugLog *log, Span key, double time_s)
{
	Arena scratch = {0};
	Span kind = {"", 0}, frame;
	span_next(&key, ':', &kind);
	/* The access may follow, as in "Heap-buffer-overflow READ 4". */
	for (size_t i = 0; i < kind.length; i++)
		if (kind.at[i] == '\n' || span_starts(span_after(kind, i), " READ") ||
		    span_starts(span_after(kind, i), " WRITE"))
			kind.length = i;
	Crash crash = {.kind = text_printable(&scratch, span_trim(kind))};
	while (crash.stack.count < MOST_STACK_DEPTH && span_next(&key, '\n', &frame))
		if (span_trim(frame).length && !span_is(span_trim(frame), "NULL"))
			VEC_PUSH(&scratch, crash.stack, (Frame){function_plain_name(&scratch, frame), ""});
	if (!bug_log_add_within_limit(arena, log,
	                              (BugEvent){bug_name_under(&scratch, settings, &crash), NAN, time_s, &crash}))
		log->unnamed++;
	arena_free(&scratch);
}

static inline void add_snapshot(SeriesSet *set, Draft *draft, Sighting row, size_t line)
{
	/* 0 is written when the coverage could not be measured. */
	if (row.value[QUANTITY_COVERAGE] == 0)
		row.value[QUANTITY_COVERAGE] = NAN;
	if (known(row.value[QUANTITY_BUGS])) {
		double crash_s = row.value[QUANTITY_BUGS] > 0 ? row.time_s : INFINITY;
		if (!draft->has_bugs || crash_s < draft->bugs.events.at->triggered_s)
			bug_log_add(&set->arena, &draft->bugs, (BugEvent){FIRST_CRASH, NAN, crash_s});
		draft->has_bugs = true;
	}
	draft_add_row(draft, &row, line);
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	TableReader *table = state;
	if (!table->width || span_among(cell_at(cells, table->column[TIME]), keys[TIME])) {
		if (!is_header(cells, NULL))
			return;
		for (int i = 0; i < COLUMN_COUNT; i++)
			table->column[i] = cells_find(cells, keys[i]);
		table_take_header(table, parse, cells);
		return;
	}
	Draft *draft = table_row_fits(table, parse, cells, table->width) ? draft_of(state, parse, cells) : NULL;
	((FuzzbenchReader *)state)->latest = draft;
	Sighting row = sighting_at(NAN);
	if (!draft || !read_number(table->sheet.style, parse, cell_at(cells, table->column[TIME]), &row.time_s) ||
	    !read_number(table->sheet.style, parse, cell_at(cells, table->column[EDGES]), &row.value[QUANTITY_COVERAGE]) ||
	    !read_number(table->sheet.style, parse, cell_at(cells, table->column[BUGS]), &row.value[QUANTITY_BUGS]))
		return;
	if (!known(row.time_s)) {
		parse_complain(parse, "the row has no time");
		return;
	}
	Span key = cell_at(cells, table->column[CRASH_KEY]);
	if (!field_is_blank(key))
		add_crash(&table->set.arena, parse->settings, reports_of(state, draft, parse), key, row.time_s);
	add_snapshot(&table->set, draft, row, parse->line);
}

static bool plan_scan(const void *state, void *plan)
{
	const TableReader *table = state;
	SnapshotShape *shape = plan;
	memcpy(shape->column, table->column, sizeof shape->column);
	shape->width = (int)table->width;
	shape->delimiter = (unsigned char)table->sheet.style.delimiter;
	return true;
}

static void scan(const void *plan, Span lines, void *rows)
{
	scan_snapshots(plan, lines, rows);
}

static void release_rows(void *rows)
{
	free(((SnapshotRows *)rows)->at);
}

/* A quote may be open, and a header may come again with other columns. */
static bool plan_holds(const FuzzbenchReader *reader, const SnapshotShape *plan)
{
	SnapshotShape shape;
	plan_scan(reader, &shape);
	return !reader->table.conditions.count && sheet_is_between_rows(&reader->table.sheet) &&
	       !memcmp(&shape, plan, sizeof shape);
}

/* The first row of each run of a trial's rows goes the general way, which finds its draft. */
static void take(void *state, Parse *parse, const void *plan, Span lines, const void *piece)
{
	FuzzbenchReader *reader = state;
	const SnapshotRows *rows = piece;
	Draft *draft = NULL;
	size_t taken = 0;
	for (size_t i = 0; i < rows->count && !parse_refused(parse); i++) {
		SnapshotRow row = rows->at[i];
		if (draft && row.same_trial && row.start == taken) {
			Sighting sighting = sighting_at(row.time_s);
			sighting.value[QUANTITY_COVERAGE] = row.edges;
			sighting.value[QUANTITY_BUGS] = row.bugs;
			add_snapshot(&reader->table.set, draft, sighting, ++parse->line);
		} else {
			sheet_feed(state, parse, (Span){lines.at + taken, row.start - taken});
			bool is_plain = plan_holds(reader, plan);
			reader->latest = NULL;
			sheet_feed(state, parse, (Span){lines.at + row.start, row.end - row.start});
			draft = is_plain ? reader->latest : NULL;
		}
		taken = row.end;
	}
	sheet_feed(state, parse, span_after(lines, taken));
}

static void feed(void *state, Parse *parse, Span lines)
{
	SnapshotRows *rows = &((FuzzbenchReader *)state)->rows;
	SnapshotShape shape;
	plan_scan(state, &shape);
	scan_snapshots(&shape, lines, rows);
	take(state, parse, &shape, lines, rows);
}

static void start(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_header, NULL), read_row, state);
	((Sheet *)state)->splits_plain_lines = true;
}

/* On a coverage benchmark no crash is recorded, so where no trial has a bug, bugs are unknown. */
static void forget_unrecorded_bugs(SeriesSet *set)
{
	Map with_bugs = {0};
	VEC_EACH (draft, set->drafts)
		if ((*draft)->bugs.events.count && isfinite((*draft)->bugs.events.at->triggered_s))
			map_add(&with_bugs, (*draft)->record.keys.at[BENCHMARK].value);
	VEC_EACH (entry, set->drafts) {
		Draft *draft = *entry;
		draft->record.unit = UNIT_BRANCHES;
		if (!draft->has_bugs || map_get(&with_bugs, draft->record.keys.at[BENCHMARK].value))
			continue;
		draft->has_bugs = false;
		draft->ignores_bug_counts = true;
	}
	map_free(&with_bugs);
}

static void keep_reports(FuzzbenchReader *reader, const Parse *parse, Output *output)
{
	if (reader->table.column[CRASH_KEY] < 0 || !reader->reports.count)
		return;
	bool over_limit = false;
	VEC_EACH (draft, reader->table.set.drafts) {
		const BugLog *log = reports_of(reader, *draft, parse);
		BugLog kept = {.depth = log->depth, .unnamed = log->unnamed};
		VEC_EACH (event, log->events)
			bug_log_add(output->arena, &kept, *event);
		(*draft)->record.reported = OUTPUT_KEEP(output, kept);
		over_limit |= log->unnamed > 0;
	}
	if (over_limit)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING, " " TOO_MANY_BUGS ", so the others stay unnamed");
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	TableReader *table = state;
	/* A last line without an end is whole as far as we read it, unless it stops inside one of our numbers. */
	bool may_be_cut = table->column[EDGES] + 1 == (int)table->width || table->column[TIME] + 1 == (int)table->width;
	if (may_be_cut)
		output_note_cut_row(output, parse, tail);
	sheet_finish(&table->sheet, parse, may_be_cut ? (Span){"", 0} : tail);
	forget_unrecorded_bugs(&table->set);
	keep_reports(state, parse, output);
	table_output(table, parse, output);
}

static void release(void *state)
{
	map_free(&((FuzzbenchReader *)state)->reports);
	release_rows(&((FuzzbenchReader *)state)->rows);
	table_release(state);
}

static const LineScanner scanner = {.large_bytes = LARGE_IF_SLOW,
                                    .plan_size = sizeof(SnapshotShape),
                                    .piece_size = sizeof(SnapshotRows),
                                    .plan = plan_scan,
                                    .scan = scan,
                                    .take = take,
                                    .release = release_rows};

const Format fuzzbench_format = {.name = "fuzzbench",
                                 .kind = KIND_RESULTS,
                                 .feeds = FEED_LINES,
                                 .state_size = sizeof(FuzzbenchReader),
                                 .bid = bid,
                                 .start = start,
                                 .feed = feed,
                                 .finish = finish,
                                 .release = release,
                                 .scanner = &scanner};
