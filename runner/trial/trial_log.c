#include "runner/trial/trial_log.h"

#include "core/base/unicode.h"
#include "runner/process/process.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_BYTES_KEPT = 160 };

bool trial_log_open(TrialLog *log, const char *path, Error *error)
{
	*log = (TrialLog){fopen(path, "we"), process_clock_s()};
	return log->file || error_set(error, "cannot write %s: %s", path, strerror(errno));
}

/* A stamp would spoil JSON, the rows and the header of a table, and a date that the line starts with. */
static bool takes_stamp(Span line)
{
	Span start = span_after(line, span_starts(line, "["));
	return start.length && !is_digit(*start.at) && *line.at != '{' &&
	       (span_find(line, ":") || span_find(line, "=") || !span_find(line, ","));
}

/* Without the colours and line ends of a terminal. */
static Span plain_line(Buffer *plain, Span line)
{
	line.length -= line.length && line.at[line.length - 1] == '\r';
	if (!memchr(line.at, '\033', line.length))
		return line;
	buffer_cut(plain, 0);
	for (size_t i = 0; i < line.length; i++) {
		if (line.at[i] != '\033')
			buffer_add_char(plain, line.at[i]);
		else
			while (i + 1 < line.length && !is_letter(line.at[i]))
				i++;
	}
	return span_of_buffer(plain);
}

void trial_log_add(void *context, Span line)
{
	TrialLog *log = context;
	line = plain_line(&log->plain, line);
	log->has_own_clock |= span_find(line, "run time: ") || span_find(line, "elapsed: ");
	if (!log->has_own_clock && takes_stamp(line))
		fprintf(log->file, "[%.3fs] ", process_clock_s() - log->start_s);
	fwrite(line.at, 1, line.length, log->file);
	fputc('\n', log->file);
	if (!span_trim(line).length)
		return;
	Buffer *kept = &log->last[log->lines++ % LAST_LINES];
	buffer_cut(kept, 0);
	buffer_append(kept, line.at, MIN(line.length, MOST_BYTES_KEPT));
}

NameList trial_log_last_lines(Arena *arena, const TrialLog *log)
{
	NameList lines = {0};
	for (size_t line = log->lines - MIN(log->lines, LAST_LINES); line < log->lines; line++) {
		const Buffer *kept = &log->last[line % LAST_LINES];
		Buffer plain = {0};
		for (size_t i = 0; i < kept->length; i++)
			if ((unsigned char)kept->bytes[i] >= ' ' || kept->bytes[i] == '\t')
				buffer_add_char(&plain, (char)(kept->bytes[i] == '\t' ? ' ' : kept->bytes[i]));
		if (span_trim(span_of_buffer(&plain)).length)
			VEC_PUSH(arena, lines, text_printable(arena, span_of_buffer(&plain)));
		buffer_free(&plain);
	}
	return lines;
}

bool trial_log_close(TrialLog *log)
{
	if (!log->file)
		return true;
	bool whole = !fflush(log->file) && !ferror(log->file);
	fsync(fileno(log->file));
	whole &= !fclose(log->file);
	log->file = NULL;
	return whole;
}

void trial_log_free(TrialLog *log)
{
	trial_log_close(log);
	buffer_free(&log->plain);
	EACH (line, log->last, LAST_LINES)
		buffer_free(line);
}
