/* The names in crashes/. The files themselves are never opened. */
#include "importers/format/fields.h"
#include "importers/format/gathered.h"

double afl_input_time(const char *name, bool original)
{
	double time_ms = NAN;
	Span rest = span_of(name), part;
	for (int index = 0; span_next(&rest, ',', &part); index++) {
		if (span_starts(part, "orig:") && !(original && time_ms == 0))
			break;
		/* Copies for Windows have _ for each colon. */
		if (span_starts(part, "time:") || span_starts(part, "time_"))
			time_ms = field_number(span_after(part, strlen("time:")), '.');
		else if (index == 1)
			time_ms = field_number(part, '.'); /* AFLGo */
	}
	return time_ms / 1000;
}

static bool claims_folder(const char *name)
{
	return text_among(name, "crashes replayable-crashes") ||
	       (text_starts(name, "crashes.") && is_digit(name[strlen("crashes.")]));
}

bool is_afl_input_name(const char *name)
{
	return (text_starts(name, "id:") || text_starts(name, "id_")) && is_digit(name[3]);
}

static void add(Arena *arena, Gathering *gathering, const char *name, Span content)
{
	(void)content;
	bug_log_add(arena, &gathering->log, (BugEvent){FIRST_CRASH, NAN, afl_input_time(name, false)});
}

static Record finish(Arena *arena, const Gathering *gathering, const char *folder)
{
	Setup setup = {.resumed = text_starts(folder, "crashes.")};
	return (Record){.bugs = ARENA_COPY(arena, &gathering->log, 1), .setup = ARENA_COPY(arena, &setup, 1)};
}

const Gatherer crash_names_gatherer = {{"afl", NULL, ROLE_PART}, false, claims_folder, is_afl_input_name, add, finish};
