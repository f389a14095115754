/* The state that all readers of text share: the line at hand, and what was wrong so far. */
#pragma once

#include "core/base/workers.h"
#include "core/model/record.h"
#include "core/model/settings.h"

enum { MOST_LINE_BYTES = 1 << 20, COMPLAINTS_KEPT = 3 };

typedef struct Complaint {
	size_t line;
	const void *kind; /* see Notice */
	char cause[160];
} Complaint;

/* The options that had an effect on a file. */
typedef struct UsedOptions {
	unsigned columns; /* a bit for each Role that --column gave */
	bool step, header, line;
} UsedOptions;

typedef struct Parse {
	const Settings *settings;
	const char *name;
	size_t line; /* the number of lines taken so far */
	Complaint complaints[COMPLAINTS_KEPT];
	size_t complaint_count;
	Error refusal; /* once set, the file is given up */
	UsedOptions used;
	Workers workers; /* lent to a large file while no other waits for them */
} Parse;

/* Takes the next line off the front of `lines`, without its line end, and counts it. */
bool parse_next_line(Parse *parse, Span *lines, Span *line);
/* Notes that the current line is not used. */
void parse_complain(Parse *parse, const char *format, ...) PRINTF_LIKE(2, 3);
static inline bool parse_refused(const Parse *parse)
{
	return parse->refusal.message[0];
}

static inline bool parse_is_clean(const Parse *parse)
{
	return !parse->complaint_count && !parse_refused(parse);
}

/* Those that have an end. */
size_t count_lines(Span text);
