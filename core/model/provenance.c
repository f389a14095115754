#include "core/model/provenance.h"

#include "core/base/number.h"
#include "core/base/unicode.h"

#include <time.h>

#define DATE_FORMAT "%Y-%m-%dT%H:%M:%SZ"

const char *const detail_names[DETAIL_COUNT] = {
    "machine",      "processor", "start", "finish",        "random_seed", "fuzzer_sha256", "build_sha256",
    "seeds_sha256", "ending",    "log",   "replay_sha256", "inputs_lost", "inputs_undated"};

void provenance_merge(Provenance *provenance, const Provenance *more, Detail count)
{
	for (Detail detail = 0; more && detail < count; detail++)
		if (!provenance->of[detail])
			provenance->of[detail] = more->of[detail];
}

const Provenance *provenance_keep(Arena *arena, const Provenance *provenance)
{
	Provenance copy;
	bool any = false;
	for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
		any |= (copy.of[detail] = arena_string(arena, detail_of(provenance, detail))) != NULL;
	return any ? ARENA_COPY(arena, &copy, 1) : NULL;
}

const char *provenance_text(Arena *arena, const Provenance *provenance)
{
	Buffer text = {0};
	for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
		const char *value = detail_of(provenance, detail);
		if (!value)
			continue;
		buffer_printf(&text, "%s%s=", text.length ? ";" : "", detail_names[detail]);
		for (; *value; value++)
			buffer_add_char(&text, (char)(*value == ';' ? ',' : *value));
	}
	return buffer_finish(&text, arena);
}

Provenance provenance_parse(Arena *arena, Span text)
{
	Provenance provenance = {0};
	for (Span value, name; span_next(&text, ';', &value);) {
		if (!span_next(&value, '=', &name) || !value.length)
			continue;
		for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
			if (span_is(name, detail_names[detail]))
				provenance.of[detail] = text_printable(arena, value);
	}
	return provenance;
}

const char *provenance_date(Arena *arena, double unix_s)
{
	struct tm parts;
	char text[32];
	if (!(unix_s >= 0 && unix_s < 2e11) || !gmtime_r(&(time_t){(time_t)unix_s}, &parts))
		return NULL;
	return arena_span(arena, text, strftime(text, sizeof text, DATE_FORMAT, &parts));
}

double provenance_time(const char *date)
{
	struct tm parts = {0};
	return date && strptime(date, DATE_FORMAT, &parts) ? (double)timegm(&parts) : NAN;
}
