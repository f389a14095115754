/* What the lines of a libFuzzer log say. Anything may stand before them, as build services put it there. */
#pragma once

#include "core/base/number.h"
#include "importers/format/sanitizer_report.h"

enum { MOST_PROGRAMS = 200 };

typedef struct LibfuzzerEvent {
	double runs, rate, time_s; /* only -fork gives the time */
	double edges, features, corpus, crashes;
	size_t line;
	double stamp_s;
	bool finding_follows;
	const Crash *crash; /* of that finding, where the log shows its stack */
} LibfuzzerEvent;

/* One process. A log has several when a script starts the fuzzer again, or on another program. */
typedef struct Launch {
	size_t first_event, events, program;
	double done_s, done_runs, done_rate;
	double counters, dictionary;
	/* By the stamps that `fuzzstat run` puts before the lines, from the launch's origin; else unknown. */
	double origin_s, stamp_s, failed_s;
	const Crash *first_crash; /* where it crashed at once */
	bool forks, merges, has_seeds, past_seeds;
	bool shows_child;     /* the log of one of its jobs has begun */
	bool crashed_at_once; /* before any line of progress */
	bool stopped;         /* it says so, or ran out of time or memory */
} Launch;

/* Start from a zeroed one. */
typedef struct LibfuzzerLog {
	VEC(LibfuzzerEvent) events;
	VEC(Launch) launches;
	NumberList programs; /* the counters of each */
	double stamp_s;      /* of the line at hand */
	bool merges, repeats_jobs, too_many_programs;
	SanitizerReport report; /* the latest */
	Arena crashes;
} LibfuzzerLog;

/* What can be read off a line without those before it. */
typedef struct LibfuzzerLine {
	Span text; /* after the stamp */
	double stamp_s;
	bool is_usual_event;
	LibfuzzerEvent event;
} LibfuzzerLine;

void libfuzzer_scan_line(Span text, LibfuzzerLine *scanned);
void libfuzzer_take_line(LibfuzzerLog *log, const LibfuzzerLine *scanned, size_t number);

static inline bool launch_counts(const Launch *launch)
{
	return launch->events || launch->crashed_at_once;
}

static inline double launch_stamped_end_s(const Launch *launch)
{
	return launch->forks ? launch->stamp_s : known_or(launch->failed_s, launch->stamp_s);
}
