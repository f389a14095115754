#include "importers/format/libfuzzer_lines.h"

#include "importers/format/byte_mask.h"
#include "importers/format/digits.h"
#include "importers/grid/fields.h"

#define FORK_COUNTS " oom/timeout/crash: "

static double leading_number(Span text)
{
	while (text.length && (text.at[0] == ' ' || text.at[0] == ':' || text.at[0] == '('))
		text = span_after(text, 1);
	size_t digits = 0;
	while (digits < text.length && is_digit(text.at[digits]))
		digits++;
	return field_number((Span){text.at, digits}, '.');
}

/* Empty if the line lacks the label. */
static Span text_after(Span line, const char *label)
{
	const char *at = span_find(line, label);
	return at ? span_after(line, (size_t)(at - line.at) + strlen(label)) : (Span){"", 0};
}

static double number_after(Span line, const char *label)
{
	return leading_number(text_after(line, label));
}

static Launch *begin_launch(LibfuzzerLog *log)
{
	Launch launch = {.first_event = log->events.count,
	                 .program = log->launches.count ? VEC_LAST(log->launches).program : 0,
	                 .done_s = NAN,
	                 .done_runs = NAN,
	                 .done_rate = NAN,
	                 .counters = NAN,
	                 .dictionary = NAN,
	                 .stamp_s = NAN,
	                 .failed_s = NAN};
	if (log->launches.count && !launch_counts(&VEC_LAST(log->launches))) {
		launch.dictionary = VEC_LAST(log->launches).dictionary;
		log->launches.count--;
	}
	if (log->launches.count)
		launch.origin_s =
		    VEC_LAST(log->launches).origin_s + known_or(launch_stamped_end_s(&VEC_LAST(log->launches)), 0);
	VEC_PUSH(NULL, log->launches, launch);
	return &VEC_LAST(log->launches);
}

/* A program that was built again has about as many counters as before. */
static void identify_program(LibfuzzerLog *log, Launch *launch)
{
	if (!(launch->counters > 0))
		return;
	for (launch->program = 0; launch->program < log->programs.count; launch->program++)
		if (fabs(log->programs.at[launch->program] / launch->counters - 1) < 0.02)
			return;
	if (log->programs.count < MOST_PROGRAMS)
		VEC_PUSH(NULL, log->programs, launch->counters);
	else
		log->too_many_programs = true;
}

static bool counts_alike(const LibfuzzerEvent *a, const LibfuzzerEvent *b)
{
	return a->edges == b->edges && a->features == b->features && a->corpus == b->corpus && !(a->crashes < b->crashes) &&
	       !a->finding_follows;
}

/* In a very long log, a line that only repeats its neighbours' counts, and soon after them, is not kept. */
static bool last_event_is_idle(const LibfuzzerLog *log, const LibfuzzerEvent *next)
{
	enum { MOST_KEPT_WHOLE = 100000 };
	if (log->events.count < MOST_KEPT_WHOLE || VEC_LAST(log->launches).events < 2)
		return false;
	const LibfuzzerEvent *last = &VEC_LAST(log->events), *before = last - 1;
	return counts_alike(before, last) && counts_alike(last, next) && next->runs <= 1.001 * before->runs;
}

static inline void add_event(LibfuzzerLog *log, Span line, const LibfuzzerEvent *event, size_t number)
{
	Launch *launch = &VEC_LAST(log->launches);
	if (!known(event->runs + event->rate) || launch->merges || (launch->forks && !known(event->time_s)))
		return;
	if (launch->events && event->runs < VEC_LAST(log->events).runs)
		launch = begin_launch(log);
	if (last_event_is_idle(log, event))
		log->events.count--;
	else if (!launch->events++)
		identify_program(log, launch);
	launch->forks = known(event->time_s);
	launch->past_seeds = launch->past_seeds || !span_find(line, "pulse");
	launch->failed_s = NAN;
	VEC_PUSH(NULL, log->events, *event);
	VEC_LAST(log->events).line = number;
	VEC_LAST(log->events).stamp_s = launch->stamp_s = log->stamp_s - launch->origin_s;
}

static inline uint32_t four_bytes(const char *at)
{
	uint32_t word;
	memcpy(&word, at, sizeof word);
	return word;
}

/* Inlined, so that a label is compared without a call or a loop. */
__attribute__((always_inline)) static inline bool has_label(const char *at, const char *label, size_t length)
{
	bool same = true;
	size_t i = 0;
#pragma GCC unroll 4
	for (; i + 4 <= length; i += 4)
		same = same && four_bytes(at + i) == four_bytes(label + i);
#pragma GCC unroll 4
	for (; i < length; i++)
		same = same && at[i] == label[i];
	return same;
}

/* Takes the label and 1 to 15 digits off the front of `rest`. */
__attribute__((always_inline)) static inline bool take_count(Span *rest, const char *label, double *count)
{
	size_t start = strlen(label);
	if (rest->length < start || !has_label(rest->at, label, start))
		return false;
	Digits digits = leading_digits((Span){rest->at + start, rest->length - start});
	*count = (double)(int64_t)digits.value;
	*rest = (Span){rest->at + start + digits.count, rest->length - start - digits.count};
	return digits.count && digits.count <= 15;
}

/* The fast path, for a line of progress just as libFuzzer writes it without -fork. */
static bool scan_event(Span line, LibfuzzerEvent *event)
{
	enum { WORD_BYTES = 7 }; /* a tab, and NEW, REDUCE or the like, padded */
	const Span whole = line;
	double unused;
	if (!take_count(&line, "#", &event->runs) || line.length < WORD_BYTES || line.at[0] != '\t')
		return false;
	for (size_t i = 1; i < WORD_BYTES; i++)
		if (!is_letter(line.at[i]) && line.at[i] != ' ')
			return false;
	line = (Span){line.at + WORD_BYTES, line.length - WORD_BYTES};
	if (!take_count(&line, " cov: ", &event->edges) || !take_count(&line, " ft: ", &event->features) ||
	    !take_count(&line, " corp: ", &event->corpus) || !take_count(&line, "/", &unused))
		return false;
	while (line.length && is_letter(line.at[0]))
		line = (Span){line.at + 1, line.length - 1};
	if (line.length > 1 && line.at[1] == 'l' && !take_count(&line, " lim: ", &unused))
		return false;
	if (!take_count(&line, " exec/s: ", &event->rate))
		return false;
	/* The counts of -fork have two slashes; a usual line has one, after L:. */
	if (line.length > MASK_BYTES || whole.length < MASK_BYTES)
		return !span_find(line, FORK_COUNTS);
	uint64_t slashes =
	    line.length ? byte_mask(whole.at + whole.length - MASK_BYTES, '/') >> (MASK_BYTES - line.length) : 0;
	return !(slashes & (slashes - 1));
}

static void read_event(LibfuzzerLog *log, Span line, const char *rate, size_t number)
{
	const char *hash = memrchr(line.at, '#', (size_t)(rate - line.at));
	line = span_after(line, hash ? (size_t)(hash - line.at) : line.length);
	LibfuzzerEvent event = {
	    leading_number(span_after(line, 1)), number_after(line, " exec/s"), NAN, number_after(line, " cov: "),
	    number_after(line, " ft: "),         number_after(line, " corp: "), NAN};
	Span counts = text_after(line, FORK_COUNTS), part;
	if (counts.length) {
		for (int i = 0; i < 2; i++)
			span_next(&counts, '/', &part);
		event.crashes = leading_number(counts);
		event.time_s = number_after(line, " time: ");
	}
	add_event(log, line, &event, number);
}

/* A finding is announced by several lines, and not all of them come after its stack. */
static void take_report(LibfuzzerLog *log, const Crash **crash)
{
	if (!log->report.crash.stack.count)
		return;
	if (!log->report.lacks_names)
		*crash = crash_copy(&log->crashes, &log->report.crash);
	sanitizer_report_clear(&log->report);
}

/* A timeout or a lack of memory ends a run, but is no crash. */
static bool read_failure(LibfuzzerLog *log, Launch *launch, Span line)
{
	Span artifact = text_after(line, "Test unit written to "),
	     report = text_after(line, launch->forks ? "ERROR: " : "SUMMARY: ");
	if (span_find(artifact, "slow-unit-") ||
	    (!artifact.length && (!report.length || span_find(report, "UndefinedBehavior") ||
	                          !(span_find(report, "Sanitizer") || span_find(report, "libFuzzer")))))
		return false;
	if (span_find(artifact, "timeout-") || span_find(artifact, "oom-") || span_find(report, "libFuzzer: timeout") ||
	    span_find(report, "libFuzzer: out-of-memory")) {
		launch->stopped |= !launch->forks;
	} else if (launch->events) {
		VEC_LAST(log->events).finding_follows = true;
		take_report(log, &VEC_LAST(log->events).crash);
	} else {
		launch->stopped = launch->crashed_at_once = !launch->merges;
		take_report(log, &launch->first_crash);
	}
	return true;
}

static void read_remark(LibfuzzerLog *log, Launch *launch, Span line)
{
	if ((span_find(line, "INFO: Seed: ") && (!launch->forks || launch->stopped)) ||
	    (span_find(line, "INFO: -fork=") && launch->events && span_find(line, "separate process"))) {
		begin_launch(log);
	} else if (span_find(line, "INFO: Loaded ") && span_find(line, " modules ")) {
		launch->counters = number_after(line, " modules ");
	} else if (span_find(line, "Dictionary: ")) {
		launch->dictionary = number_after(line, "Dictionary: ");
	} else if (span_find(line, "Done ") && span_find(line, " runs in ")) {
		launch->done_runs = number_after(line, "Done ");
		launch->done_s = number_after(line, " runs in ");
		launch->stopped = true;
	} else if (span_find(line, "stat::number_of_executed_units")) {
		launch->done_runs = number_after(line, "units");
	} else if (span_find(line, "stat::average_exec_per_sec")) {
		launch->done_rate = number_after(line, "per_sec");
		launch->stopped = true;
	} else if (span_find(line, "MERGE-")) {
		log->merges = launch->merges = true;
	} else {
		launch->has_seeds |= span_find(line, "INFO: seed corpus: ") != NULL;
		log->repeats_jobs |= span_find(line, "====== Job ") && span_find(line, " exited with exit code ");
	}
}

/* Takes "[12.345s] " off the front. Unknown where there is none. */
static double take_stamp(Span *line)
{
	double seconds, thousandths;
	Span rest = *line;
	if (!take_count(&rest, "[", &seconds) || rest.length < strlen(".345s] ") || rest.at[4] != 's' ||
	    !take_count(&rest, ".", &thousandths) || !span_starts(rest, "s] "))
		return NAN;
	*line = span_after(rest, strlen("s] "));
	return seconds + thousandths / 1000;
}

void libfuzzer_scan_line(Span text, LibfuzzerLine *scanned)
{
	scanned->stamp_s = take_stamp(&text);
	scanned->text = text;
	/* The rest is set by the scan and by add_event; clearing it all first is slow. */
	scanned->event.time_s = scanned->event.crashes = NAN;
	scanned->event.finding_follows = false;
	scanned->event.crash = NULL;
	scanned->is_usual_event = scan_event(text, &scanned->event);
}

void libfuzzer_take_line(LibfuzzerLog *log, const LibfuzzerLine *scanned, size_t number)
{
	Span line = scanned->text;
	Launch *launch = log->launches.count ? &VEC_LAST(log->launches) : begin_launch(log);
	log->stamp_s = scanned->stamp_s;
	if (known(log->stamp_s)) {
		launch->stamp_s = log->stamp_s - launch->origin_s;
		/* Its stack may take seconds to be named. */
		if (!known(launch->failed_s) && span_find(line, "ERROR: "))
			launch->failed_s = launch->stamp_s;
	}
	bool in_child = launch->shows_child && !launch->stopped;
	if (!in_child && scanned->is_usual_event) {
		add_event(log, line, &scanned->event, number);
		return;
	}
	const char *rate = span_find(line, " exec/s");
	if (!rate)
		sanitizer_report_read(&log->report, line);
	if (rate) {
		if (!in_child)
			read_event(log, line, rate, number);
	} else if (span_find(line, "INFO: exiting: ")) {
		launch->done_s = number_after(line, " time: ");
		launch->stopped = true;
	} else if (span_find(line, "INFO: log from the inner process")) {
		launch->shows_child = true;
	} else if (!read_failure(log, launch, line) && !in_child) {
		read_remark(log, launch, line);
	}
}
