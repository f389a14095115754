#include "workspace/say.h"

#include "core/base/unicode.h"

#include <langinfo.h>
#include <stdio.h>

void say(const char *format, ...)
{
	Arena arena = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *text = text_printable(&arena, span_of(arena_vprintf(&arena, format, arguments)));
	va_end(arguments);
	fprintf(stderr, "fuzzstat: %s\n", text_equal(nl_langinfo(CODESET), "UTF-8") ? text : text_respelled(&arena, text));
	arena_free(&arena);
}

bool notices_permit(NoticeList notices, Tolerance tolerance, Error *error)
{
	size_t warnings = notices_count(notices, SEVERITY_WARNING);
	VEC_EACH (notice, notices)
		if (notice->severity == SEVERITY_DAMAGE && !tolerance.keep_going)
			return error_set(error,
			                 "%s. Trials may be missing, so there is no result; --keep-going uses what could be read",
			                 notice->text);
	return !warnings || !tolerance.strict || error_set(error, "--strict: %zu warning%s", warnings, plural(warnings));
}
