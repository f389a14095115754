#include "importers/grid/parse.h"

#include <stdio.h>
#include <string.h>

bool parse_next_line(Parse *parse, Span *lines, Span *line)
{
	if (!lines->length || parse_refused(parse))
		return false;
	const char *end = memchr(lines->at, '\n', lines->length);
	*line = (Span){lines->at, end ? (size_t)(end - lines->at) : lines->length};
	*lines = span_after(*lines, line->length + (end != NULL));
	while (line->length && line->at[line->length - 1] == '\r')
		line->length--;
	parse->line++;
	return true;
}

void parse_complain(Parse *parse, const char *format, ...)
{
	if (parse->complaint_count++ >= COMPLAINTS_KEPT)
		return;
	Complaint *complaint = &parse->complaints[parse->complaint_count - 1];
	complaint->line = parse->line;
	complaint->kind = format;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(complaint->cause, sizeof complaint->cause, format, arguments);
	va_end(arguments);
}

size_t count_lines(Span text)
{
	size_t lines = 0;
	for (const char *at = text.at, *end = at + text.length; at < end && (at = memchr(at, '\n', (size_t)(end - at)));
	     at++)
		lines++;
	return lines;
}
