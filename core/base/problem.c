#include "core/base/problem.h"

#include "core/base/unicode.h"

#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *format, ...)
{
	if (!error)
		return false;
	Arena scratch = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *message = text_printable(&scratch, span_of(arena_vprintf(&scratch, format, arguments)));
	va_end(arguments);
	snprintf(error->message, sizeof error->message, "%s", message);
	error->code = CODE_OTHER;
	arena_free(&scratch);
	return false;
}

void error_add_line(Error *error, const char *format, ...)
{
	Arena scratch = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *line = text_printable(&scratch, span_of(arena_vprintf(&scratch, format, arguments)));
	va_end(arguments);
	size_t length = strlen(error->message);
	if (length + strlen(line) + 1 < sizeof error->message)
		snprintf(error->message + length, sizeof error->message - length, "\n%s", line);
	arena_free(&scratch);
}

bool error_code(Error *error, Code code)
{
	if (error)
		error->code = code;
	return false;
}

void notice_add(Arena *arena, NoticeList *notices, Severity severity, const char *format, ...)
{
	Arena scratch = {0};
	va_list arguments;
	va_start(arguments, format);
	const char *text = text_printable(arena, span_of(arena_vprintf(&scratch, format, arguments)));
	va_end(arguments);
	VEC_PUSH(arena, *notices, (Notice){severity, text, CODE_OTHER, format});
	arena_free(&scratch);
}

size_t notices_count(NoticeList notices, Severity least)
{
	size_t count = 0;
	VEC_EACH (notice, notices)
		count += notice->severity >= least;
	return count;
}
