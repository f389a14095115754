/* Logs whose lines hold name=value or name: value. A record begins at each line that has a time. */
#include "importers/format/fields.h"
#include "importers/shape/tables.h"

enum { MOST_LINES_BID_ON = 300, LONGEST_NAME = 40 };

typedef struct LabelledLog {
	Records records;
	Map meanings; /* by name, since names repeat in every line */
	Buffer plain, first_name;
	size_t record_line;
	bool has_time;
} LabelledLog;

typedef struct Pair {
	Span name, value, denominator;
} Pair;

static Meaning known_meaning(LabelledLog *log, Span name)
{
	enum { MOST_NAMES = 4000 };
	const Meaning *seen = map_find(&log->meanings, name);
	if (seen)
		return *seen;
	char text[LONGEST_NAME + 1] = "";
	memcpy(text, name.at, MIN(name.length, LONGEST_NAME));
	Meaning meaning = meaning_of(text);
	if (log->meanings.count < MOST_NAMES) {
		void *kept = ARENA_COPY(&log->records.arena, &meaning, 1);
		map_entry(&log->meanings, name)->value = kept;
	}
	return meaning;
}

static bool is_name_byte(char byte)
{
	return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '/' || byte == '-';
}

static const char *word_start(const char *floor, const char *end)
{
	while (end > floor && is_name_byte(end[-1]))
		end--;
	return end;
}

/* The word before the sign, with the one before that where the two belong together, as in "run time" or "new edges". */
static Span name_before(LabelledLog *log, const char *floor, const char *end)
{
	while (end > floor && (end[-1] == ' ' || end[-1] == '"' || end[-1] == '\''))
		end--;
	const char *start = word_start(floor, end);
	if (start == end || !is_letter(*start) || end - start > LONGEST_NAME)
		return (Span){"", 0};
	const char *before = start - 1 > floor && start[-1] == ' ' ? word_start(floor, start - 1) : start;
	Span both = {before, (size_t)(end - before)}, first = {before, before < start ? (size_t)(start - before) - 1 : 0};
	if (!first.length || !is_letter(*before) || both.length > LONGEST_NAME)
		return (Span){start, (size_t)(end - start)};
	Meaning meaning = known_meaning(log, both);
	bool belong =
	    (meaning.field != FIELD_COUNT && !meaning.is_compound) ||
	    span_among(first, "new delta last max min avg total unique crash line branch edge block function baseline");
	return belong ? both : (Span){start, (size_t)(end - start)};
}

static size_t digits_at(Span text, size_t from)
{
	size_t end = from;
	while (end < text.length && is_digit(text.at[end]))
		end++;
	return end - from;
}

/* 12, 1,234, 24.5%, 1.5k, 3h-4m-5s, 1days 0h-4m-5s or 01:02:03. */
static size_t number_length(Span text)
{
	size_t length = 0;
	while (length < text.length) {
		char byte = text.at[length];
		bool digit_follows = length + 1 < text.length && is_digit(text.at[length + 1]);
		bool joins =
		    digit_follows && (byte == '.' || byte == ':' || (byte == '-' && is_letter(text.at[length - 1])) ||
		                      (byte == ',' && digits_at(text, length + 1) == 3) ||
		                      (byte == ' ' && length > 4 && span_starts(span_after(text, length - 4), "days")));
		if (!is_digit(byte) && !is_letter(byte) && byte != '%' && !joins)
			break;
		length++;
	}
	return length;
}

static bool next_pair(LabelledLog *log, Span *rest, Pair *pair)
{
	for (size_t i = 1; i < rest->length; i++) {
		if (rest->at[i] != '=' && rest->at[i] != ':')
			continue;
		Span after = span_after(*rest, i + 1);
		while (after.length && (after.at[0] == ' ' || after.at[0] == '\t' || after.at[0] == '"'))
			after = span_after(after, 1);
		bool is_number = after.length && is_digit(after.at[0]);
		*pair = (Pair){after.length && (is_number || rest->at[i] == '=') ? name_before(log, rest->at, rest->at + i)
		                                                                 : (Span){"", 0}};
		if (!pair->name.length || (!is_number && known_meaning(log, pair->name).field > FIELD_TRIAL))
			continue;
		size_t length = is_number ? known_meaning(log, pair->name).field == FIELD_TIME ? date_length(after) : 0 : 0;
		length = length ? length : is_number ? number_length(after) : 0;
		while (!is_number && length < after.length && !strchr(" ,;]\")", after.at[length]))
			length++;
		pair->value = (Span){after.at, length};
		if (is_number && span_starts(span_after(after, length), "/") && digits_at(after, length + 1)) {
			pair->denominator = (Span){after.at + length + 1, digits_at(after, length + 1)};
			length += 1 + pair->denominator.length;
		}
		*rest = span_after(after, length);
		return true;
	}
	return false;
}

/* A number before the name of a count, as in "47 edges". */
static bool next_count(LabelledLog *log, Span *rest, Pair *pair)
{
	for (Span word, number = {"", 0}; span_next(rest, ' ', &word); number = word) {
		word.length -= word.length && strchr(",;.", word.at[word.length - 1]);
		Field field = number.length && is_digit(number.at[0]) && word.length <= LONGEST_NAME
		                  ? known_meaning(log, word).field
		                  : FIELD_COUNT;
		if (field >= FIELD_COVERAGE && field <= FIELD_EXECUTIONS && field != FIELD_TIME &&
		    number_length(number) == number.length) {
			*pair = (Pair){word, number};
			return true;
		}
	}
	return false;
}

static Span without_colours(LabelledLog *log, Span line)
{
	if (!memchr(line.at, '\x1b', line.length))
		return line;
	buffer_cut(&log->plain, 0);
	for (size_t i = 0; i < line.length; i++) {
		if (line.at[i] != '\x1b')
			buffer_add_char(&log->plain, line.at[i]);
		else
			while (i + 1 < line.length && !is_letter(line.at[i]))
				i++;
	}
	return span_of_buffer(&log->plain);
}

/* A date, or in brackets a time such as 00:01:02 or 12.5s, at the start of the line. */
static Span take_stamp(Span *line)
{
	bool bracketed = span_starts(*line, "[");
	Span text = span_trim(span_after(*line, bracketed));
	size_t length = date_length(text);
	if (!length && text.length && is_digit(text.at[0])) {
		Span number = {text.at, number_length(text)};
		bool is_time = !is_digit(number.at[number.length - 1]) || (bracketed && span_find(number, ".")) ||
		               span_find(number, ":") || number.length == 10;
		length = is_time && known(field_duration(number, 1)) ? number.length : 0;
	}
	if (length)
		*line = span_after(text, length);
	return (Span){text.at, length};
}

static void end_record(LabelledLog *log, Parse *parse)
{
	records_end(&log->records, parse, log->record_line);
	log->has_time = false;
}

/* Within a record the first value counts; but of the ratios of several clients, the highest. */
static void put_pair(LabelledLog *log, Pair pair)
{
	Buffer *field = records_field(&log->records, pair.name);
	double value = field_count(pair.value), earlier = field ? field_number(span_of_buffer(field), '.') : NAN;
	if (!field ||
	    (field->length && !(pair.denominator.length && (value > earlier || span_find(span_of_buffer(field), "%")))))
		return;
	buffer_cut(field, 0);
	if (known(value) && is_letter(pair.value.at[pair.value.length - 1]) &&
	    known_meaning(log, pair.name).field != FIELD_TIME)
		buffer_printf(field, "%.15g", value);
	else
		buffer_append(field, pair.value.at, pair.value.length);
	if (!pair.denominator.length)
		return;
	char name[LONGEST_NAME + sizeof DENOMINATOR_SUFFIX] = "";
	memcpy(name, pair.name.at, pair.name.length);
	memcpy(name + pair.name.length, DENOMINATOR_SUFFIX, sizeof DENOMINATOR_SUFFIX);
	records_put(&log->records, span_of(name), pair.denominator);
}

static void read_line(LabelledLog *log, Parse *parse, Span line)
{
	Pair pairs[MOST_PAIRS];
	line = without_colours(log, line);
	Span stamp = take_stamp(&line);
	size_t count = 0;
	bool has_time = stamp.length;
	for (Span rest = line; stamp.length && !span_find(line, "=") && !span_find(span_after(line, 2), ":") &&
	                       count < MOST_PAIRS && next_count(log, &rest, &pairs[count]);)
		count++;
	if (span_find(line, "--- FAIL") && log->records.open)
		records_put(&log->records, span_of("failed"), span_of("1"));
	for (; count < MOST_PAIRS && next_pair(log, &line, &pairs[count]); count++)
		has_time |= known_meaning(log, pairs[count].name).field == FIELD_TIME;
	if (!count)
		return;
	log->records.too_many_pairs |= count == MOST_PAIRS && next_pair(log, &line, &(Pair){0});
	if (log->has_time && (has_time || span_is(pairs[0].name, buffer_text(&log->first_name))))
		end_record(log, parse);
	if (!log->records.open) {
		log->record_line = parse->line;
		buffer_cut(&log->first_name, 0);
		buffer_append(&log->first_name, pairs[0].name.at, pairs[0].name.length);
	}
	log->has_time |= has_time;
	if (stamp.length)
		records_put(&log->records, span_of("stamp"), stamp);
	EACH (pair, pairs, count)
		put_pair(log, *pair);
}

static void feed(void *state, Parse *parse, Span lines)
{
	for (Span line; parse_next_line(parse, &lines, &line);)
		read_line(state, parse, line);
}

static void release(void *state)
{
	LabelledLog *log = state;
	records_free(&log->records);
	map_free(&log->meanings);
	buffer_free(&log->plain);
	buffer_free(&log->first_name);
}

static Bid bid(const Preview *preview)
{
	LabelledLog log = {0};
	Parse parse = {.settings = preview->settings};
	Span rest = preview->head, line;
	bool is_json = span_starts(span_trim(rest), "{") || span_starts(span_trim(rest), "[{") || span_starts(rest, "[\n");
	while (!is_json && parse.line < MOST_LINES_BID_ON && parse_next_line(&parse, &rest, &line))
		read_line(&log, &parse, line);
	NameList names = log.records.names;
	const char *chosen = chosen_column(preview->settings, FIELD_COVERAGE),
	           *clock = chosen_column(preview->settings, FIELD_TIME);
	bool has_time = clock && column_named(names, clock) >= 0, has_coverage = chosen && column_named(names, chosen) >= 0;
	VEC_EACH (name, names) {
		Meaning meaning = meaning_of(*name);
		has_time |= meaning.field == FIELD_TIME;
		has_coverage |= meaning.field == FIELD_COVERAGE && meaning.unit &&
		                !text_among(*name, "line function block branch region method final");
	}
	Bid result = producer_of(names) ? BID_LIKELY : has_time && has_coverage ? BID_PLAUSIBLE : BID_NONE;
	release(&log);
	return result;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	LabelledLog *log = state;
	Shaping shaping = {parse, output, .is_log = true, .written = true};
	/* A file of one record was written whole. */
	if (log->records.grid.rows.count)
		output_note_cut_row(output, parse, tail);
	else
		feed(log, parse, tail);
	end_record(log, parse);
	Region region = records_region(&log->records);
	read_region(&shaping, &region, NULL, 0);
	shaping.sure = output->producer != NULL;
	records_note_limits(&log->records, output);
	shaping_finish(&shaping);
}

const Format labelled_log_format = {.name = "log",
                                    .kind = KIND_TRIAL,
                                    .feeds = FEED_LINES,
                                    .may_have_preamble = true,
                                    .state_size = sizeof(LabelledLog),
                                    .bid = bid,
                                    .feed = feed,
                                    .finish = finish,
                                    .release = release};
