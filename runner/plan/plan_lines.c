#include "runner/plan/plan_lines.h"

#include "importers/source/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_PLAN_BYTES = 1 << 20, MOST_LINE_LENGTH = 1 << 16 };

const char *plan_text_read(Arena *arena, const char *path, Error *error)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0) {
		error_set(error, "cannot read the plan %s: %s. `fuzzstat run --example afl` prints one to start from", path,
		          strerror(errno));
		return NULL;
	}
	Progress progress = {0};
	Stream *stream = stream_as_text(stream_from_descriptor(descriptor, &progress));
	Buffer text = {0};
	for (Span bytes; text.length <= MOST_PLAN_BYTES && (bytes = stream_read(stream)).length;)
		buffer_append(&text, bytes.at, bytes.length);
	const char *problem = *stream->problem                           ? stream->problem
	                      : text.length > MOST_PLAN_BYTES            ? "it is over the limit of 1 MiB"
	                      : strlen(buffer_text(&text)) < text.length ? "it holds a NUL, so it is no text"
	                                                                 : NULL;
	if (problem)
		error_set(error, "cannot read the plan %s: %s", path, problem);
	stream_close(stream, NULL);
	close(descriptor);
	char *kept = buffer_finish(&text, arena);
	/* A plan that was pasted from a web page has no-break spaces. */
	for (char *at = kept; (at = strstr(at, "\u00a0"));)
		memset(at, ' ', strlen("\u00a0"));
	return problem ? NULL : kept;
}

/* inih would take every indented line for a continuation, cut long ones, and end a quoted word at a semicolon. */
typedef struct Feeder {
	Arena *arena;
	Span rest;
	int taken, number; /* the lines so far, and the first of the entry at hand */
	bool too_long;
	PlanLines lines;
} Feeder;

static Span without_comment(Span line)
{
	char quote = 0;
	for (size_t i = 0; i < line.length; i++) {
		char byte = line.at[i];
		if (!quote && (byte == ';' || byte == '#') && (!i || line.at[i - 1] == ' ' || line.at[i - 1] == '\t'))
			return (Span){line.at, i};
		if (quote ? byte == quote : (byte == '"' || byte == '\'') && memchr(line.at + i + 1, byte, line.length - i - 1))
			quote = (char)(quote ? 0 : byte);
	}
	return line;
}

static size_t indent_of(Span line)
{
	size_t indent = 0;
	while (indent < line.length && (line.at[indent] == ' ' || line.at[indent] == '\t'))
		indent++;
	return indent;
}

static bool begins_entry(Span line)
{
	size_t length = 0;
	while (length < line.length &&
	       (is_letter(line.at[length]) || (length && (is_digit(line.at[length]) || strchr("_-. \t", line.at[length])))))
		length++;
	Span key = span_trim((Span){line.at, length});
	return span_starts(line, "[") ||
	       (length && length < line.length && line.at[length] == '=' && !memchr(key.at, ' ', key.length));
}

/* A line goes on after a backslash, or in one that is indented further and is no entry itself. */
static bool take_entry(Feeder *feeder, Buffer *entry)
{
	Span line;
	if (!span_next(&feeder->rest, '\n', &line))
		return false;
	feeder->number = ++feeder->taken;
	size_t indent = indent_of(line);
	for (;; feeder->taken++) {
		line = span_trim(without_comment(line));
		bool goes_on = line.length && line.at[line.length - 1] == '\\';
		buffer_append(entry, line.at, line.length - goes_on);
		Span rest = feeder->rest, next;
		if (!entry->length || *entry->bytes == '[' || !span_next(&rest, '\n', &next))
			return true;
		Span words = span_trim(without_comment(next));
		if (!goes_on && (indent_of(next) <= indent || !words.length || begins_entry(words)))
			return true;
		buffer_add_char(entry, ' ');
		feeder->rest = rest;
		line = next;
	}
}

static char *feed(char *bytes, int room, void *context)
{
	Feeder *feeder = context;
	Buffer entry = {0};
	bool any = take_entry(feeder, &entry);
	const char *text = buffer_text(&entry);
	feeder->too_long = entry.length + 3 > (size_t)room;
	/* inih tells of no section without keys, and cuts long names. */
	bool is_heading = *text == '[' && text_ends(text, "]");
	if (is_heading)
		VEC_PUSH(feeder->arena, feeder->lines,
		         (PlanLine){NULL, arena_span(feeder->arena, text + 1, entry.length - 2), feeder->number});
	snprintf(bytes, (size_t)room, "%s\n", is_heading ? "" : *text == '[' ? "[" : text);
	buffer_free(&entry);
	return any && !feeder->too_long ? bytes : NULL;
}

static int keep_entry(void *context, const char *section, const char *name, const char *value)
{
	(void)section;
	Feeder *feeder = context;
	char *key = arena_string(feeder->arena, name);
	for (char *at = key; *at && !(at - key == 4 && text_starts(key, "env.")); at++)
		*at = to_lower(*at);
	VEC_PUSH(feeder->arena, feeder->lines, (PlanLine){key, arena_string(feeder->arena, value), feeder->number});
	return true;
}

bool plan_lines_parse(Arena *arena, const char *path, const char *text, PlanLines *lines, Error *error)
{
	Feeder feeder = {arena, span_of(text)};
	int max_line = ini_max_line;
	bool stops = ini_stop_on_first_error, comments = ini_allow_inline_comments;
	ini_max_line = MOST_LINE_LENGTH;
	ini_stop_on_first_error = true;
	ini_allow_inline_comments = false;
	int fault = ini_parse_stream(feed, &feeder, keep_entry, &feeder);
	ini_max_line = max_line;
	ini_stop_on_first_error = stops;
	ini_allow_inline_comments = comments;
	*lines = feeder.lines;
	if (feeder.too_long)
		return error_set(error, "%s:%d: the line is over the limit of 64 KiB; put the command in a script", path,
		                 feeder.number);
	return !fault ||
	       error_set(error,
	                 "%s:%d: write KEY = VALUE, or a heading such as [config NAME]; a comment starts with ; or #", path,
	                 feeder.number);
}
