/* Magma's monitor/SECONDS: a line of names such as PNG001_R and PNG001_T, and a line of counts. */
#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/format/gathered.h"
#include "importers/grid/fields.h"

static bool claims_folder(const char *name)
{
	return text_equal(name, "monitor");
}

static bool claims_file(const char *name)
{
	return *name && strlen(name) < 12 && !name[strspn(name, "0123456789")];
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
	Arena scratch = {0};
	while (span_next(&names, ',', &label) && span_next(&counts, ',', &count)) {
		label = field_bare(label);
		if (label.length < 3 || label.at[label.length - 2] != '_')
			continue;
		bool reached = field_number(count, '.') > 0, triggered = reached && label.at[label.length - 1] == 'T';
		BugEvent event = {text_printable(&scratch, (Span){label.at, label.length - 2}), reached ? time_s : INFINITY,
		                  triggered ? time_s : INFINITY};
		if (!bug_log_add_within_limit(arena, &gathering->log, event))
			gathering->problem = TOO_MANY_BUGS;
	}
	arena_free(&scratch);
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
