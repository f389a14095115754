/* The names in crashes/. The files themselves are never opened. */
#include "importers/format/gathered.h"
#include "importers/grid/fields.h"
#include "importers/source/file_names.h"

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

bool afl_crash_is_seed(const char *name)
{
	return strstr(name, "dry_run") || (strstr(name, ",orig") && !(afl_input_time(name, false) > 0));
}

static bool claims_folder(const char *name)
{
	return text_among(name, "crashes replayable-crashes") ||
	       (text_starts(name, "crashes.") && is_digit(name[strlen("crashes.")]));
}

static void add(Arena *arena, Gathering *gathering, const char *name, Span content)
{
	(void)content;
	double time_s = afl_input_time(name, false);
	if (afl_crash_is_seed(name)) {
		gathering->log.seeds++;
		return;
	}
	gathering->log.untimed += !known(time_s);
	bug_log_add(arena, &gathering->log, (BugEvent){FIRST_CRASH, NAN, time_s});
}

static Record finish(Arena *arena, const Gathering *gathering, const char *folder)
{
	Setup setup = {.resumed = text_starts(folder, "crashes.")};
	return (Record){.bugs = ARENA_COPY(arena, &gathering->log, 1), .setup = ARENA_COPY(arena, &setup, 1)};
}

const Gatherer crash_names_gatherer = {.format = {.name = "afl", .kind = KIND_PART},
                                       .claims_folder = claims_folder,
                                       .claims_file = is_afl_input_name,
                                       .add = add,
                                       .finish = finish};
