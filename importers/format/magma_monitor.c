/* Magma's monitor/SECONDS: a line of names such as PNG001_R and PNG001_T, and a line of counts. */
#include "core/base/unicode.h"
#include "importers/format/fields.h"
#include "importers/format/gathered.h"

static bool claims_folder(const char *name)
{
	return text_equal(name, "monitor");
}

static bool claims_file(const char *name)
{
	return *name && strlen(name) < 12 && !name[strspn(name, "0123456789")];
}

static BugEvent *event_named(Arena *arena, BugLog *log, Span name)
{
	VEC_EACH (event, log->events)
		if (span_is(name, event->name))
			return event;
	if (log->events.count >= MOST_BUGS)
		return NULL;
	size_t before = log->events.count;
	bug_log_add(arena, log, (BugEvent){text_printable(arena, name), INFINITY, INFINITY});
	return log->events.count > before ? &VEC_LAST(log->events) : NULL;
}

static void add(Arena *arena, Gathering *gathering, const char *name, Span content)
{
	double time_s = field_number(span_of(name), '.');
	Span names, counts, label, count;
	gathering->last_s = fmax(gathering->last_s, time_s);
	if (span_starts(content, "\xef\xbb\xbf"))
		content = span_after(content, 3);
	if (!span_next(&content, '\n', &names) || !span_next(&content, '\n', &counts))
		return;
	/* Until a bug is reached, both lines are empty. */
	gathering->usable += !span_trim(names).length || span_trim(counts).length;
	while (span_next(&names, ',', &label) && span_next(&counts, ',', &count)) {
		label = field_bare(label);
		if (label.length < 3 || label.at[label.length - 2] != '_')
			continue;
		BugEvent *event = event_named(arena, &gathering->log, (Span){label.at, label.length - 2});
		if (!event || !(field_number(count, '.') > 0))
			continue;
		event->reached_s = fmin(event->reached_s, time_s);
		if (label.at[label.length - 1] == 'T')
			event->triggered_s = fmin(event->triggered_s, time_s);
	}
}

static Record finish(Arena *arena, const Gathering *gathering, const char *folder)
{
	(void)folder;
	if (!gathering->usable)
		return (Record){.problem = "no monitor file has values"};
	BugLog log = gathering->log;
	log.labelled = true;
	Totals totals = totals_unknown();
	totals.duration_s = gathering->last_s;
	return (Record){.bugs = ARENA_COPY(arena, &log, 1), .totals = ARENA_COPY(arena, &totals, 1)};
}

const Gatherer magma_monitor_gatherer = {.format = {.name = "magma", .kind = KIND_PART},
                                         .reads_content = true,
                                         .claims_folder = claims_folder,
                                         .claims_file = claims_file,
                                         .add = add,
                                         .finish = finish};
