/* Logs whose lines hold name=value or name: value. A record begins at each line that has a time. */
#include "importers/format/producers.h"
#include "importers/grid/fields.h"
#include "importers/grid/labelled_lines.h"
#include "importers/grid/line_scan.h"
#include "importers/intake/bids.h"
#include "importers/intake/tables.h"

enum { MOST_LINES_BID_ON = 300 };

typedef struct LabelledLog {
	Records records;
	LabelledLines scan; /* for feed() alone */
	Buffer first_name;
	size_t record_line;
	bool has_time;
} LabelledLog;

static void end_record(LabelledLog *log, Parse *parse)
{
	records_end(&log->records, parse, log->record_line);
	log->has_time = false;
}

/* Within a record the first value counts; but of the ratios of several clients, the highest. */
static bool replaces(const LabelledValue *pair, Span earlier)
{
	return !earlier.length || (pair->denominator.length &&
	                           (field_count(pair->value) > field_number(earlier, '.') || span_find(earlier, "%")));
}

static void put_pair(Records *records, const LabelledValue *pair)
{
	Buffer *role = records_field(records, pair->name);
	if (!role || !replaces(pair, span_of_buffer(role)))
		return;
	buffer_cut(role, 0);
	buffer_append(role, pair->value.at, pair->value.length);
	if (!pair->denominator.length)
		return;
	char name[LONGEST_NAME + sizeof DENOMINATOR_SUFFIX] = "";
	memcpy(name, pair->name.at, pair->name.length);
	memcpy(name + pair->name.length, DENOMINATOR_SUFFIX, sizeof DENOMINATOR_SUFFIX);
	records_put(records, span_of(name), pair->denominator);
}

static void take_line(LabelledLog *log, Parse *parse, const LabelledLines *scan, const LabelledLine *line)
{
	if (line->says_failure && log->records.open)
		records_put(&log->records, span_of("failed"), span_of("1"));
	if (!line->pair_count)
		return;
	const LabelledValue *pairs = scan->pairs.at + line->first_pair;
	log->records.too_many_pairs |= line->has_too_many_pairs;
	if (log->has_time && (line->has_time || span_is(pairs[0].name, buffer_text(&log->first_name))))
		end_record(log, parse);
	if (!log->records.open) {
		log->record_line = parse->line;
		buffer_cut(&log->first_name, 0);
		buffer_append(&log->first_name, pairs[0].name.at, pairs[0].name.length);
	}
	log->has_time |= line->has_time;
	if (line->stamp.length)
		records_put(&log->records, span_of("stamp"), line->stamp);
	EACH (pair, pairs, line->pair_count)
		put_pair(&log->records, pair);
}

static void scan(const void *plan, Span lines, void *piece)
{
	(void)plan;
	labelled_lines_scan(piece, &lexicon, lines);
}

static void take(void *state, Parse *parse, const void *plan, Span lines, const void *memory)
{
	(void)plan;
	(void)lines;
	const LabelledLines *piece = memory;
	size_t lines_before = parse->line;
	VEC_EACH (line, piece->lines) {
		parse->line = lines_before + line->number;
		take_line(state, parse, piece, line);
	}
	parse->line = lines_before + piece->line_count;
}

static void release_piece(void *piece)
{
	labelled_lines_free(piece);
}

static void feed(void *state, Parse *parse, Span lines)
{
	LabelledLog *log = state;
	labelled_lines_scan(&log->scan, &lexicon, lines);
	take(log, parse, NULL, lines, &log->scan);
}

static void release(void *state)
{
	LabelledLog *log = state;
	records_free(&log->records);
	labelled_lines_free(&log->scan);
	buffer_free(&log->first_name);
}

static bool is_gap(char byte)
{
	return byte == ' ' || byte == ':' || byte == '=' || byte == '"' || byte == '\t';
}

static bool names_a_count(Span word)
{
	return word.length > 1 && word.length <= LONGEST_NAME && word_among(word, WORDS_LOGGED);
}

/* Whether a word that logs count with stands beside a number. That rules out most text at a fraction of the cost. */
static bool may_count(Span text)
{
	const char *end = text.at + text.length;
	for (const char *at = text.at; at < end; at++) {
		if (!is_digit(*at) || (at > text.at && is_letter(at[-1])))
			continue;
		const char *before = at;
		while (before > text.at && is_gap(before[-1]))
			before--;
		for (const char *stop = before; before < at && before > text.at && is_letter(before[-1]); stop = --before) {
			while (before > text.at && is_letter(before[-1]))
				before--;
			if (names_a_count((Span){before, (size_t)(stop - before)}))
				return true;
			if (before == text.at || before[-1] != '_')
				break;
		}
		while (at < end && is_digit(*at))
			at++;
		const char *after = at + (at < end && *at == ' '), *stop = after;
		while (after > at && stop < end && is_letter(*stop))
			stop++;
		if (names_a_count((Span){after, (size_t)(stop - after)}))
			return true;
	}
	return false;
}

static Bid bid(const Preview *preview)
{
	enum { BYTES_JUDGED = 24 << 10 };
	Span judged = {preview->head.at, MIN(preview->head.length, BYTES_JUDGED)};
	if (!may_count(judged) && !chosen_column(preview->settings, ROLE_COVERAGE) &&
	    !memchr(judged.at, '\033', judged.length))
		return BID_NONE;
	LabelledLog log = {0};
	Parse parse = {.settings = preview->settings};
	Span rest = preview->head, line;
	bool is_json = span_starts(span_trim(rest), "{") || span_starts(span_trim(rest), "[{") || span_starts(rest, "[\n");
	for (int i = 0; !is_json && i < MOST_LINES_BID_ON && span_next(&rest, '\n', &line); i++)
		feed(&log, &parse, line);
	NameList names = log.records.names;
	const char *chosen = chosen_column(preview->settings, ROLE_COVERAGE),
	           *clock = chosen_column(preview->settings, ROLE_TIME);
	bool has_time = clock && column_named(names, clock) >= 0, has_coverage = chosen && column_named(names, chosen) >= 0;
	VEC_EACH (name, names) {
		Meaning meaning = meaning_of(*name);
		has_time |= meaning.role == ROLE_TIME;
		has_coverage |= meaning.role == ROLE_COVERAGE && meaning.unit && !word_among(span_of(*name), WORDS_PROSE);
	}
	Bid result = producer_of(names) ? BID_LIKELY : has_time && has_coverage ? BID_PLAUSIBLE : BID_NONE;
	release(&log);
	return result;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	LabelledLog *log = state;
	TableIntake intake = {parse, output, WRITER_LOGGER};
	/* A file of one record was written whole. */
	if (log->records.grid.rows.count)
		output_note_cut_row(output, parse, tail);
	else
		feed(log, parse, tail);
	end_record(log, parse);
	intake_records(&intake, &log->records);
	intake.is_sure = output->producer || parse->used.columns >> ROLE_COVERAGE & 1;
	intake_tables_finish(&intake);
}

static const LineScanner scanner = {.large_bytes = LARGE_IF_SLOW,
                                    .piece_size = sizeof(LabelledLines),
                                    .scan = scan,
                                    .take = take,
                                    .release = release_piece};

const Format labelled_log_format = {.name = "log",
                                    .kind = KIND_TRIAL,
                                    .feeds = FEED_LINES,
                                    .may_have_preamble = true,
                                    .state_size = sizeof(LabelledLog),
                                    .bid = bid,
                                    .feed = feed,
                                    .finish = finish,
                                    .release = release,
                                    .scanner = &scanner};
