/* libFuzzer's log. Its lines carry no time, so that is worked out from the run number and the rate. */
#include "importers/format/afl_command.h"
#include "importers/format/fields.h"

#include "importers/format/format.h"

typedef struct Event {
	double runs, rate, time_s; /* only -fork gives the time */
	double edges, features, corpus, crashes;
	size_t line;
} Event;

/* One process. A log has several when a script restarts the fuzzer after each crash. */
typedef struct Launch {
	size_t first_event;
	double done_s, done_runs, done_rate;
	bool crashed;
} Launch;

typedef struct Log {
	VEC(Event) events;
	VEC(Launch) launches;
	double counters, dictionary;
	bool forks, in_child_log;
} Log;

static Bid bid(const Preview *preview)
{
	static const char *const signs[] = {"INFO: Seed: ", "INFO: -fork=", "\tINITED ",
	                                    "\tNEW    cov: ", " oom/timeout/crash: "};
	EACH (sign, signs, COUNT_OF(signs))
		if (span_find(preview->head, *sign))
			return BID_LIKELY;
	return BID_NONE;
}

static double leading_number(Span text)
{
	while (text.length && (text.at[0] == ' ' || text.at[0] == ':'))
		text = span_after(text, 1);
	size_t digits = 0;
	while (digits < text.length && is_digit(text.at[digits]))
		digits++;
	return field_number((Span){text.at, digits}, '.');
}

static double number_after(Span line, const char *label)
{
	const char *at = span_find(line, label);
	return at ? leading_number(span_after(line, (size_t)(at - line.at) + strlen(label))) : NAN;
}

static Launch *current_launch(Log *log, bool fresh)
{
	if (!log->launches.count || (fresh && VEC_LAST(log->launches).first_event < log->events.count))
		VEC_PUSH(NULL, log->launches, (Launch){log->events.count, NAN, NAN, NAN, false});
	return &VEC_LAST(log->launches);
}

static void read_event(Log *log, const Parse *parse, Span line)
{
	Event event = {number_after(line, "#"),     number_after(line, " exec/s"), NAN, number_after(line, " cov: "),
	               number_after(line, " ft: "), number_after(line, " corp: "), NAN, parse->line};
	const char *failures = span_find(line, " oom/timeout/crash: ");
	if (failures) {
		Span counts = span_after(line, (size_t)(failures - line.at) + strlen(" oom/timeout/crash: ")), part;
		for (int i = 0; i < 2; i++)
			span_next(&counts, '/', &part);
		event.crashes = leading_number(counts);
		event.time_s = number_after(line, " time: ");
		log->forks = true;
	}
	if (!known(event.runs + event.rate) || log->forks != known(event.time_s))
		return;
	current_launch(log, !log->forks && log->events.count && event.runs < VEC_LAST(log->events).runs);
	VEC_PUSH(NULL, log->events, event);
}

static void read_line(Log *log, const Parse *parse, Span line)
{
	if (span_find(line, "INFO: exiting: "))
		current_launch(log, false)->done_s = number_after(line, " time: ");
	log->in_child_log |= span_find(line, "INFO: log from the inner process") != NULL;
	if (span_find(line, "Test unit written to ") && !span_find(line, "slow-unit-"))
		current_launch(log, false)->crashed = true;
	if (log->in_child_log)
		return;
	if (span_find(line, " exec/s")) {
		read_event(log, parse, line);
	} else if (span_find(line, "INFO: Seed: ")) {
		current_launch(log, !log->forks);
	} else if (span_find(line, "INFO: Loaded ") && span_find(line, " modules ")) {
		log->counters = number_after(line, "(");
	} else if (span_find(line, "Dictionary: ")) {
		log->dictionary = number_after(line, "Dictionary: ");
	} else if (span_find(line, "Done ") && span_find(line, " runs in ")) {
		current_launch(log, false)->done_runs = number_after(line, "Done ");
		current_launch(log, false)->done_s = number_after(line, " runs in ");
	} else if (span_find(line, "stat::number_of_executed_units")) {
		current_launch(log, false)->done_runs = number_after(line, "units");
	} else if (span_find(line, "stat::average_exec_per_sec")) {
		current_launch(log, false)->done_rate = number_after(line, "per_sec");
	} else if (span_starts(line, "SUMMARY: ") && !span_find(line, "UndefinedBehavior")) {
		current_launch(log, false)->crashed = true;
	}
}

static void feed(void *state, Parse *parse, Span lines)
{
	for (Span line; parse_next_line(parse, &lines, &line);)
		read_line(state, parse, line);
}

/*
 * The rate R is the runs N over whole seconds, rounded down, so the time is above N / (R + 1). A rate of 0 means the
 * first second, unless the run goes on at about one a second or less. Fills `times` and returns the launch's end.
 */
static double estimate_times(const Event *events, size_t count, const Launch *launch, double *times)
{
	double later_rate = launch->done_runs / launch->done_s, latest = 0;
	for (size_t i = count; i-- > 0;) {
		later_rate = events[i].rate > 0 ? events[i].rate : later_rate;
		times[i] = known_or(events[i].time_s,
		                    events[i].rate > 0 || later_rate < 2 ? events[i].runs / (events[i].rate + 1) : 0);
	}
	EACH (time, times, count)
		*time = latest = fmin(fmax(*time, latest), launch->done_s);
	return known_or(launch->done_s,
	                fmax(latest, launch->done_rate > 0 ? launch->done_runs / (launch->done_rate + 1) : 0));
}

typedef struct Run {
	TimelineBuilder edges, features;
	double end_s, executions, crashes;
} Run;

static void add_event(Run *run, const Event *event, double time_s)
{
	Sighting row = {
	    fmin(run->end_s + time_s, 1e15),
	    fmin(run->executions + event->runs, 1e15),
	    {event->edges > 0 ? event->edges : NAN, event->corpus, run->crashes + known_or(event->crashes, 0), NAN}};
	timeline_add(&run->edges, &row, event->line);
	row.value[QUANTITY_COVERAGE] = event->features > 0 ? event->features : NAN;
	timeline_add(&run->features, &row, event->line);
}

static void add_launch(Run *run, const Launch *launch, const Event *events, size_t count)
{
	double *times = NEW(double, count), end_s = estimate_times(events, count, launch, times);
	for (size_t i = 0; i < count; i++)
		add_event(run, &events[i], times[i]);
	free(times);
	Event last = count ? events[count - 1] : (Event){0, 0, 0, NAN, NAN, NAN, NAN, 1};
	last.runs = fmax(last.runs, launch->done_runs);
	last.crashes = fmax(last.crashes, launch->crashed);
	if (count || launch->crashed)
		add_event(run, &last, end_s);
	run->end_s += end_s;
	run->executions += last.runs;
	run->crashes += last.crashes;
}

static const Setup *setup_of(const Log *log, const Parse *parse, Output *output)
{
	Arena *arena = output->arena;
	/* -jobs names its logs so, and its jobs share one corpus. */
	Setup setup = {.shares_corpus = text_starts(parse->name, "fuzz-") && is_digit(parse->name[5]),
	               .resumed = log->launches.count > 1,
	               .has_no_clock = !log->forks};
	if (log->counters > 0) {
		setup_add_fact(arena, &setup, FACT_MAP_SIZE, span_of(number_exact(arena, log->counters)));
		setup_add_fact(arena, &setup, "dictionary",
		               span_of(arena_printf(arena, "of %.0f entries", known_or(log->dictionary, 0))));
	}
	return OUTPUT_KEEP(output, setup);
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	const Log *log = state;
	bool ended = log->launches.count && (known(VEC_LAST(log->launches).done_s) || VEC_LAST(log->launches).crashed);
	Run run = {.edges = {.rule = RULE_STEP, .open_ended = !ended, .by_executions = true}};
	run.features = run.edges;
	VEC_EACH (launch, log->launches) {
		size_t end = launch == &VEC_LAST(log->launches) ? log->events.count : launch[1].first_event;
		static const Event none;
		add_launch(&run, launch, log->events.at ? log->events.at + launch->first_event : &none,
		           end - launch->first_event);
	}
	Record record = {.timeline = output_timeline(output, &run.edges), .setup = setup_of(log, parse, output)};
	Totals totals = totals_unknown();
	totals.map_size = log->counters > 0 ? log->counters : NAN;
	totals.duration_s = ended ? run.end_s : NAN;
	if (record.timeline)
		record.totals = OUTPUT_KEEP(output, totals);
	else
		record.problem = "the log has no line of progress";
	VEC_PUSH(output->arena, output->records, record);
	if (record.timeline)
		VEC_PUSH(output->arena, output->records,
		         (Record){.measurement = "features",
		                  .timeline = timeline_snapshot(output->arena, &run.features),
		                  .unit = UNIT_FEATURES});
	if (span_starts(tail, "#"))
		output_note_cut_row(output, parse, tail);
	timeline_builder_free(&run.edges);
	timeline_builder_free(&run.features);
}

static void release(void *state)
{
	Log *log = state;
	free(log->events.at);
	free(log->launches.at);
}

const Format libfuzzer_format = {"libfuzzer", NULL, ROLE_TRIAL, FEED_LINES, true,   sizeof(Log),
                                 bid,         NULL, feed,       finish,     release};
