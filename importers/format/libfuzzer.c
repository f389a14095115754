/* libFuzzer's log. Unless a runner stamped its lines, their time is worked out from the run number and the rate. */
#include "importers/format/afl_command.h"
#include "importers/format/bug_limit.h"
#include "importers/format/bug_naming.h"
#include "importers/format/format.h"
#include "importers/format/libfuzzer_lines.h"
#include "importers/grid/fields.h"
#include "importers/grid/line_scan.h"

static Bid bid(const Preview *preview)
{
	static const char *const signs[] = {"INFO: Seed: ", "INFO: -fork=", "\tINITED ",
	                                    "\tNEW    cov: ", " oom/timeout/crash: "};
	if (!span_find(preview->head, "INFO: ") && !span_find(preview->head, "INITED ") &&
	    !span_find(preview->head, " cov: "))
		return BID_NONE;
	/* That spares the shapes a look at each of its lines. */
	if (span_find(preview->head, "INFO: Seed: ") && span_find(preview->head, "\tNEW    cov: "))
		return BID_CERTAIN;
	EACH (sign, signs, COUNT_OF(signs))
		if (span_find(preview->head, *sign))
			return BID_LIKELY;
	return BID_NONE;
}

static void feed(void *state, Parse *parse, Span lines)
{
	LibfuzzerLine scanned;
	for (Span line; parse_next_line(parse, &lines, &line);) {
		libfuzzer_scan_line(line, &scanned);
		libfuzzer_take_line(state, &scanned, parse->line);
	}
}

typedef VEC(LibfuzzerLine) LibfuzzerLines;

static void scan(const void *plan, Span lines, void *memory)
{
	(void)plan;
	LibfuzzerLines *piece = memory;
	piece->count = 0;
	Parse parse = {0};
	for (Span line; parse_next_line(&parse, &lines, &line);) {
		VEC_PUSH(NULL, *piece, (LibfuzzerLine){0});
		libfuzzer_scan_line(line, &VEC_LAST(*piece));
	}
}

static void take(void *state, Parse *parse, const void *plan, Span lines, const void *piece)
{
	(void)plan;
	(void)lines;
	VEC_EACH (scanned, *(const LibfuzzerLines *)piece)
		libfuzzer_take_line(state, scanned, ++parse->line);
}

static void release_piece(void *piece)
{
	free(((LibfuzzerLines *)piece)->at);
}

static const LineScanner scanner = {.large_bytes = LARGE_IF_FAST,
                                    .piece_size = sizeof(LibfuzzerLines),
                                    .scan = scan,
                                    .take = take,
                                    .release = release_piece};

/*
 * The rate R is the runs N over whole seconds, rounded down, so the time is above N / (R + 1). A rate of 0 means the
 * first second, unless the run goes on at about one a second or less. Fills `times` and returns the launch's end.
 */
static double estimate_times(const LibfuzzerEvent *events, const Launch *launch, double *times)
{
	double later_rate = launch->done_runs / launch->done_s, latest = 0;
	for (size_t i = launch->events; i-- > 0;) {
		later_rate = events[i].rate > 0 ? events[i].rate : later_rate;
		times[i] = known_or(events[i].time_s,
		                    events[i].rate > 0 || later_rate < 2 ? events[i].runs / (events[i].rate + 1) : 0);
	}
	double done_s = known_or(launch->done_s, INFINITY);
	EACH (time, times, launch->events)
		*time = latest = MIN(MAX(*time, latest), done_s);
	return known_or(launch->done_s,
	                fmax(latest, launch->done_rate > 0 ? launch->done_runs / (launch->done_rate + 1) : 0));
}

static bool is_stamped(const LibfuzzerEvent *events, const Launch *launch)
{
	EACH (event, events, launch->events)
		if (!known(event->stamp_s))
			return false;
	return known(launch->stamp_s);
}

/* As estimate_times. */
static double read_stamps(const LibfuzzerEvent *events, const Launch *launch, double *times)
{
	double latest = 0;
	for (size_t i = 0; i < launch->events; i++)
		times[i] = latest = MAX(events[i].stamp_s, latest);
	return fmax(latest, launch_stamped_end_s(launch));
}

/* The launches of one program, one after the other. */
typedef struct Run {
	TimelineBuilder edges, features;
	double end_s, executions, crashes;
	const Launch *last;
	size_t launches;
	bool counts_features; /* with -fork on seeds, older LLVM starts cov: at the value of ft: */
	bool has_clock, dates_crash_early, too_many_bugs;
	Arena *arena;
	const Settings *settings;
	BugLog reported;
	double named; /* of its crashes */
} Run;

static void add_crash(Run *run, const Crash *crash, double time_s)
{
	if (!crash)
		return;
	BugEvent event = {bug_name_under(run->arena, run->settings, crash), NAN, run->end_s + time_s, crash};
	if (bug_log_add_within_limit(run->arena, &run->reported, event))
		run->named++;
	else
		run->too_many_bugs = true;
}

static void add_event(Run *run, const LibfuzzerEvent *event, double time_s, double crashes)
{
	Sighting row = {
	    MIN(run->end_s + time_s, 1e15),
	    MIN(run->executions + event->runs, 1e15),
	    {event->edges > 0 && !run->counts_features ? event->edges : NAN, event->corpus, run->crashes + crashes, NAN}};
	timeline_add(&run->edges, &row, event->line);
	row = (Sighting){row.time_s, row.executions, {event->features > 0 ? event->features : NAN, NAN, NAN, NAN}};
	timeline_add(&run->features, &row, event->line);
}

static void add_launch(Run *run, const Launch *launch, const LibfuzzerEvent *events)
{
	size_t count = launch->events;
	bool stamped = is_stamped(events, launch);
	double *times = NEW(double, count), end_s = (stamped ? read_stamps : estimate_times)(events, launch, times),
	       crashes = 0;
	run->counts_features |= launch->forks && count && events->edges > 10 && events->edges == events->features;
	for (size_t i = 0; i < count; i++) {
		crashes = MAX(events[i].crashes, crashes);
		add_event(run, &events[i], times[i], crashes);
		/* A fuzzer that goes on after a finding dates it no better than between two lines. */
		if (events[i].finding_follows && i + 1 < count && !launch->forks)
			add_event(run, &events[i], (times[i] + times[i + 1]) / 2, ++crashes);
		if (i + 1 < count)
			add_crash(run, events[i].crash, (times[i] + times[i + 1]) / 2);
	}
	free(times);
	LibfuzzerEvent last =
	    count
	        ? events[count - 1]
	        : (LibfuzzerEvent){
	              .edges = NAN, .features = NAN, .corpus = NAN, .line = 1, .finding_follows = launch->crashed_at_once};
	last.runs = fmax(last.runs, launch->done_runs);
	/* With -fork the counts lag one job, but a crash that ends the run is in them. */
	crashes += last.finding_follows && !(launch->forks && launch->shows_child && crashes > 0);
	if (count || last.finding_follows)
		add_event(run, &last, end_s, crashes);
	if (last.finding_follows)
		add_crash(run, count ? last.crash : launch->first_crash, end_s);
	run->dates_crash_early |= !stamped && count && last.finding_follows && !known(launch->done_s) &&
	                          !(launch->done_rate > 0) && run->crashes == 0;
	run->end_s += end_s;
	run->executions += last.runs;
	run->crashes += crashes;
	run->has_clock = stamped || launch->forks;
	run->launches++;
	run->last = launch;
}

static const Setup *setup_of(const Run *run, const Parse *parse, Output *output)
{
	Arena *arena = output->arena;
	/* -jobs names its logs so, and its jobs share one corpus. */
	Setup setup = {.shares_corpus = text_starts(parse->name, "fuzz-") && is_digit(parse->name[5]),
	               .resumed = run->launches > 1,
	               .has_no_clock = !run->has_clock,
	               .dates_crash_early = run->dates_crash_early};
	if (run->last->counters > 0) {
		setup_add_fact(arena, &setup, FACT_MAP_SIZE, span_of(number_exact(arena, run->last->counters)));
		setup_add_fact(arena, &setup, "dictionary",
		               span_of(arena_printf(arena, "of %.0f entries", known_or(run->last->dictionary, 0))));
	}
	return OUTPUT_KEEP(output, setup);
}

/* Nearly every line is a point of these, and growing them step by step would copy them again and again. */
static void make_room(Run *run, size_t rows)
{
	PointList *lists[] = {&run->edges.series[QUANTITY_COVERAGE], &run->edges.series[QUANTITY_CORPUS],
	                      &run->features.series[QUANTITY_COVERAGE]};
	EACH (list, lists, COUNT_OF(lists))
		**list = (PointList){memory_resize(NULL, rows + 2, sizeof(Point)), 0, rows + 2};
}

/* Features are another count of the same run, whose corpus, crashes and pace are kept once. */
static const Timeline *with_other_series(Arena *arena, const Timeline *features, const Timeline *edges)
{
	if (!features)
		return NULL;
	Timeline *joined = arena_copy(arena, features, 1, sizeof *features);
	const Timeline *same_rows = edges->with_last_row && !features->with_last_row ? edges->with_last_row : edges;
	joined->series[QUANTITY_CORPUS] = same_rows->series[QUANTITY_CORPUS];
	joined->series[QUANTITY_CRASHES] = same_rows->series[QUANTITY_CRASHES];
	joined->pace = same_rows->pace;
	joined->with_last_row = with_other_series(arena, features->with_last_row, edges);
	return joined;
}

static void output_program(const LibfuzzerLog *log, size_t program, Keys keys, Parse *parse, Output *output)
{
	static const LibfuzzerEvent none;
	bool ended = false;
	VEC_EACH (launch, log->launches)
		if (launch->program == program && launch_counts(launch))
			ended = launch->stopped ||
			        (launch->events && log->events.at[launch->first_event + launch->events - 1].finding_follows);
	Run run = {.edges = {.rule = RULE_STEP, .open_ended = !ended, .by_executions = true},
	           .arena = output->arena,
	           .settings = parse->settings,
	           .reported = {.depth = parse->settings->depth}};
	run.features = run.edges;
	run.features.without_pace = true;
	make_room(&run, log->events.count);
	VEC_EACH (launch, log->launches)
		if (launch->program == program && launch_counts(launch))
			add_launch(&run, launch, launch->events ? log->events.at + launch->first_event : &none);
	Record record = {.keys = keys,
	                 .timeline = output_timeline(output, &run.edges),
	                 .unit = UNIT_EDGES,
	                 .problem = "the log has no line of progress"};
	if (record.timeline && run.last) {
		Totals totals = totals_unknown();
		totals.map_size = run.last->counters > 0 ? run.last->counters : NAN;
		totals.duration_s = ended ? run.end_s : NAN;
		record.totals = OUTPUT_KEEP(output, totals);
		record.setup = setup_of(&run, parse, output);
		run.reported.unnamed = (size_t)CLAMP(run.crashes - run.named, 0, 1e15);
		record.reported = OUTPUT_KEEP(output, run.reported);
		record.problem = NULL;
	}
	VEC_PUSH(output->arena, output->records, record);
	if (record.timeline)
		VEC_PUSH(output->arena, output->records,
		         (Record){.keys = keys,
		                  .measurement = "features",
		                  .timeline = with_other_series(output->arena, timeline_snapshot(output->arena, &run.features),
		                                                record.timeline),
		                  .unit = UNIT_FEATURES});
	if (run.too_many_bugs)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING, " " TOO_MANY_BUGS ", so the others stay unnamed");
	if (run.counts_features)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING,
		           " its cov: starts at the value of ft:, as with -fork in older LLVM, so it is no count of edges and "
		           "is not used");
	if (record.timeline && run.last && run.last->has_seeds && !run.last->past_seeds && !run.last->forks)
		notice_add(output->arena, &output->notices, SEVERITY_WARNING,
		           " the run ended while it was still replaying its seeds, so nothing was fuzzed");
	timeline_builder_free(&run.edges);
	timeline_builder_free(&run.features);
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	const LibfuzzerLog *log = state;
	output->guessed = log->repeats_jobs || (log->merges && !log->events.count);
	if (output->guessed) {
		error_set(&parse->refusal, log->repeats_jobs
		                               ? "it is the parent's log of -jobs, which repeats those of the jobs"
		                               : "it is the log of a -merge, and no trial");
		return;
	}
	if (log->too_many_programs) {
		error_set(&parse->refusal, "it holds runs of more programs than the limit of %d", MOST_PROGRAMS);
		return;
	}
	size_t programs = MAX(log->programs.count, 1);
	for (size_t program = 0; program < programs; program++) {
		Key key = {"program", arena_printf(output->arena, "program%zu", program + 1), ROLE_TARGET, FORCE_QUALIFIES};
		output_program(log, program, programs > 1 ? (Keys){OUTPUT_KEEP(output, key), 1} : (Keys){0}, parse, output);
	}
	if (programs > 1)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE,
		           " it holds runs of %zu programs, by their counters, and each is a target of its own", programs);
	if (span_starts(tail, "#"))
		output_note_cut_row(output, parse, tail);
}

static void release(void *state)
{
	LibfuzzerLog *log = state;
	free(log->events.at);
	free(log->launches.at);
	free(log->programs.at);
	sanitizer_report_clear(&log->report);
	arena_free(&log->crashes);
}

const Format libfuzzer_format = {.name = "libfuzzer",
                                 .kind = KIND_TRIAL,
                                 .feeds = FEED_LINES,
                                 .grows = true,
                                 .may_have_preamble = true,
                                 .state_size = sizeof(LibfuzzerLog),
                                 .bid = bid,
                                 .feed = feed,
                                 .finish = finish,
                                 .release = release,
                                 .scanner = &scanner};
