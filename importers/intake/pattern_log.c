/* Logs that are read by the pattern of --line. Each line that it matches is a row. */
#include "importers/grid/labelled_lines.h"
#include "importers/intake/bids.h"
#include "importers/intake/tables.h"
#include "importers/source/stream.h"

#include <string.h>

#define OPTION "--line"

static const Role groups[] = {ROLE_TIME, ROLE_COVERAGE, ROLE_RATE, ROLE_CORPUS, ROLE_CRASHES};

typedef struct PatternLog {
	Records records;
	Regex *regex;
	Buffer line;
} PatternLog;

Regex *line_pattern_new(const char *pattern, Error *error)
{
	Regex *regex = regex_new(pattern, false, OPTION, error);
	if (!regex)
		return NULL;
	size_t named = 0;
	EACH (role, groups, COUNT_OF(groups))
		named += regex_has_group(regex, role_name(*role));
	if (named == regex_named_groups(regex) && regex_has_group(regex, role_name(ROLE_COVERAGE)))
		return regex;
	regex_free(regex);
	error_set(error, OPTION " takes a pattern with the named group (?<edges>...), and with time, execs, corpus or "
	                        "crashes as the log has them");
	return NULL;
}

/* Without colours, and as a string that is valid UTF-8. */
static bool matches(PatternLog *log, Span line)
{
	Arena scratch = {0};
	line = without_colours(&scratch, line);
	buffer_cut(&log->line, 0);
	buffer_append(&log->line, line.at, line.length);
	if (!is_utf8_text(line))
		EACH (byte, log->line.bytes, log->line.length)
			*byte = (char)(*byte & 0x80 ? '?' : *byte);
	arena_free(&scratch);
	return regex_search(log->regex, buffer_text(&log->line));
}

static void start(void *state, Parse *parse, Span head)
{
	(void)head;
	((PatternLog *)state)->regex =
	    line_pattern_new(settings_given(parse->settings, SETTING_LINE, NULL), &parse->refusal);
}

static void release(void *state)
{
	PatternLog *log = state;
	records_free(&log->records);
	regex_free(log->regex);
	buffer_free(&log->line);
}

/* A pattern that gives up claims the file too, so that this is said. */
static Bid bid(const Preview *preview)
{
	const char *pattern = settings_given(preview->settings, SETTING_LINE, NULL);
	PatternLog log = {.regex = pattern ? line_pattern_new(pattern, NULL) : NULL};
	bool found = false;
	Parse parse = {0};
	for (Span rest = preview->head, line; log.regex && !found && parse_next_line(&parse, &rest, &line);)
		found = matches(&log, line) || !regex_check_limit(log.regex, OPTION, NULL);
	release(&log);
	return found ? BID_LIKELY : BID_NONE;
}

static void feed(void *state, Parse *parse, Span lines)
{
	PatternLog *log = state;
	for (Span line; parse_next_line(parse, &lines, &line);) {
		parse->used.line = true;
		if (!matches(log, line)) {
			regex_check_limit(log->regex, OPTION, &parse->refusal);
			continue;
		}
		EACH (role, groups, COUNT_OF(groups))
			if (regex_has_group(log->regex, role_name(*role)))
				records_put(&log->records, span_of(role_name(*role)),
				            span_trim(regex_group(log->regex, role_name(*role))));
		if (!regex_has_group(log->regex, role_name(ROLE_TIME)))
			records_put(&log->records, span_of(role_name(ROLE_STEP)),
			            span_of(number_exact(&log->records.arena, (double)parse->line)));
		records_end(&log->records, parse, parse->line);
	}
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	PatternLog *log = state;
	TableIntake intake = {parse, output, WRITER_LOGGER, true};
	if (log->records.grid.rows.count)
		output_note_cut_row(output, parse, tail);
	else
		feed(log, parse, tail);
	intake_records(&intake, &log->records);
	intake_tables_finish(&intake);
	output->guessed = false;
}

const Format pattern_log_format = {.name = "log",
                                   .kind = KIND_TRIAL,
                                   .feeds = FEED_LINES,
                                   .may_have_preamble = true,
                                   .state_size = sizeof(PatternLog),
                                   .bid = bid,
                                   .start = start,
                                   .feed = feed,
                                   .finish = finish,
                                   .release = release};
