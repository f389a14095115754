/* JSON: one value, a value on each line, or several values after one another. */
#include "importers/format/producers.h"
#include "importers/grid/fields.h"
#include "importers/grid/json_parse.h"
#include "importers/grid/json_walk.h"
#include "importers/grid/line_scan.h"
#include "importers/intake/bids.h"
#include "importers/intake/tables.h"
#include "importers/source/file_names.h"

enum { FIRST_ATTEMPT_BYTES = 1 << 20, MOST_VALUE_BYTES = 128 << 20 };

typedef struct JsonReader {
	Records records;
	Buffer text;         /* what has not been parsed */
	size_t next_attempt; /* its length at which that is tried again */
	size_t values;
	bool over_limit;
	char quote; /* the first that occurs: Python prints its dicts with single ones */
} JsonReader;

/* Most JSON in a tree holds settings, which are words. */
static bool has_numbers(Span text)
{
	enum { BYTES_JUDGED = 16 << 10, MOST_STRINGS_A_NUMBER = 40 };
	size_t numbers = 0, strings = 0, length = MIN(text.length, BYTES_JUDGED);
	for (size_t i = 0; i < length; i++) {
		size_t start = i;
		if (text.at[i] == '"' || text.at[i] == '\'') {
			for (i++; i < length && text.at[i] != text.at[start]; i++)
				i += text.at[i] == '\\';
			strings++;
			numbers += i < length && is_digit(text.at[start + 1]) &&
			           known(field_number((Span){text.at + start + 1, i - start - 1}, '.'));
		} else {
			numbers += is_digit(text.at[i]) && (!i || !is_digit(text.at[i - 1]));
		}
	}
	return numbers && MOST_STRINGS_A_NUMBER * numbers >= strings;
}

static Bid bid(const Preview *preview)
{
	Span text = span_trim(preview->head), inner = span_trim(span_after(text, 1));
	bool begins = (span_starts(text, "{") && inner.length && strchr("\"'", inner.at[0])) ||
	              (span_starts(text, "[") && inner.length && strchr("{[", inner.at[0]));
	bool named_so = has_extension(preview->name, "json jsonl ndjson");
	if (!(named_so && text.length) && !begins)
		return BID_NONE;
	if (preview->named_by_user || span_find(text, "\"cov") || span_find(text, "\"edges") ||
	    span_find(text, "\"executions\""))
		return BID_PLAUSIBLE;
	return (named_so || has_extension(preview->name, "txt log out dat data")) && has_numbers(text) ? BID_PLAUSIBLE
	                                                                                               : BID_NONE;
}

/* After a first good value, a bad one is a damaged line of a log. Returns what follows it. */
static Span skip_damage(JsonReader *reader, Parse *parse, Span rest, const JsonFailure *failure)
{
	if (!reader->values || failure->over_limit) {
		reader->over_limit = failure->over_limit;
		json_refuse(failure, parse->line, &parse->refusal);
		return (Span){"", 0};
	}
	const char *next = span_find(rest, "\n{");
	parse->line++;
	parse_complain(parse, "it is not valid JSON: %.100s", failure->error.text);
	parse->line--;
	return span_after(rest, next ? (size_t)(next - rest.at) + 1 : rest.length);
}

/* Returns the start of a value that goes on in bytes yet to come. */
static Span parse_values(JsonReader *reader, Parse *parse, Span rest, bool at_end)
{
	while (span_trim(rest).length && !parse_refused(parse)) {
		size_t blank = (size_t)(span_trim(rest).at - rest.at);
		parse->line += count_lines((Span){rest.at, blank});
		rest = span_after(rest, blank);
		JsonFailure failure;
		json_t *value = json_parse(
		    rest, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &failure);
		size_t position = (size_t)failure.error.position;
		if (!value && !failure.over_limit && position + 8 >= rest.length &&
		    (!at_end || (reader->values && !span_find(rest, "\n{"))))
			break;
		Span after = value ? span_after(rest, position) : skip_damage(reader, parse, rest, &failure);
		if (value) {
			if (producer_flatten_json(&reader->records, value))
				records_end(&reader->records, parse, parse->line + 1);
			else
				json_add_records(&lexicon, &reader->records, parse, value, parse->line + 1);
			reader->values++;
			after = span_after(after, span_starts(after, ","));
		}
		json_release(value);
		parse->line += count_lines((Span){rest.at, rest.length - after.length});
		rest = after;
	}
	return rest;
}

/* What Python writes for values that JSON spells otherwise, or does not have. */
static const struct PythonSpelling {
	const char *python, *json;
} spellings[] = {{"NaN", "null"},  {"nan", "null"}, {"None", "null"}, {"-Infinity", "null"}, {"Infinity", "null"},
                 {"-inf", "null"}, {"inf", "null"}, {"True", "true"}, {"False", "false"}};

static const struct PythonSpelling *spelling_at(Span text)
{
	EACH (spelling, spellings, COUNT_OF(spellings))
		if (*text.at == *spelling->python && span_starts(text, spelling->python))
			return spelling;
	return NULL;
}

static void respell_python(Buffer *text)
{
	Span all = span_of_buffer(text);
	Buffer spelt = {0};
	size_t copied = 0;
	bool quoted = false;
	for (size_t i = 0; i < all.length; i++) {
		char byte = all.at[i];
		const struct PythonSpelling *spelling =
		    !quoted && (is_letter(byte) || byte == '-') ? spelling_at(span_after(all, i)) : NULL;
		if (spelling) {
			buffer_append(&spelt, all.at + copied, i - copied);
			buffer_add(&spelt, spelling->json);
			copied = i + strlen(spelling->python);
			i = copied - 1;
		}
		i += byte == '\\';
		quoted = byte == '"' ? !quoted : quoted && byte != '\n';
	}
	if (!copied)
		return;
	buffer_append(&spelt, all.at + copied, all.length - copied);
	buffer_free(text);
	*text = spelt;
}

static void add_text(JsonReader *reader, Span bytes)
{
	Buffer *text = &reader->text;
	size_t from = text->length;
	buffer_append(text, bytes.at, bytes.length);
	const char *quote = reader->quote ? NULL : strpbrk(buffer_text(text) + from, "\"'");
	reader->quote = (char)(quote ? *quote : reader->quote);
	if (reader->quote == '\'')
		EACH (byte, text->bytes + from, bytes.length)
			*byte = (char)(*byte == '\'' ? '"' : *byte);
}

static void parse_text(JsonReader *reader, Parse *parse)
{
	Buffer *text = &reader->text;
	respell_python(text);
	Span rest = parse_values(reader, parse, span_of_buffer(text), false);
	if (text->bytes)
		memmove(text->bytes, rest.at, rest.length);
	buffer_cut(text, rest.length);
	/* A value that fills the first attempt is most likely the only one. */
	reader->next_attempt = reader->values ? 2 * rest.length : MOST_VALUE_BYTES;
	if (rest.length >= MOST_VALUE_BYTES)
		error_set(&parse->refusal, "a JSON value is over the limit of 128 MiB");
}

static void feed(void *state, Parse *parse, Span bytes)
{
	JsonReader *reader = state;
	add_text(reader, bytes);
	if (reader->text.length >= MAX(reader->next_attempt, FIRST_ATTEMPT_BYTES))
		parse_text(reader, parse);
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	JsonReader *reader = state;
	respell_python(&reader->text);
	Span rest = parse_values(reader, parse, span_of_buffer(&reader->text), true);
	if (!parse_refused(parse))
		output_note_cut_row(output, parse, rest);
	TableIntake intake = {parse, output, producer_of(reader->records.names) ? WRITER_LOGGER : WRITER_PROGRAM,
	                      reader->over_limit};
	intake_records(&intake, &reader->records);
	output->producer = intake.writer == WRITER_LOGGER ? output->producer : NULL;
	intake_tables_finish(&intake);
}

static void release(void *state)
{
	JsonReader *reader = state;
	records_free(&reader->records);
	buffer_free(&reader->text);
}

/* Lines that were read as if a value began with them. */
typedef struct ScannedJson {
	JsonReader reader;
	Parse parse;
} ScannedJson;

static bool plan_scan(const void *state, void *quote)
{
	const JsonReader *reader = state;
	*(char *)quote = reader->quote;
	return reader->quote && reader->values > 1;
}

static void scan(const void *quote, Span lines, void *memory)
{
	ScannedJson *piece = memory;
	release(piece);
	*piece = (ScannedJson){.reader.quote = *(const char *)quote};
	add_text(&piece->reader, lines);
	parse_text(&piece->reader, &piece->parse);
}

static bool is_between_values(const JsonReader *reader)
{
	return !span_trim(span_of_buffer(&reader->text)).length;
}

static void take(void *state, Parse *parse, const void *plan, Span lines, const void *memory)
{
	(void)plan;
	JsonReader *reader = state;
	const ScannedJson *piece = memory;
	const Records *more = &piece->reader.records;
	bool is_whole =
	    is_between_values(&piece->reader) && parse_is_clean(&piece->parse) && !more->too_many_names && !more->too_deep;
	/* A long text is one value that has not ended, and trying it at each piece would take quadratic time. */
	if (is_whole && reader->text.length < FIRST_ATTEMPT_BYTES)
		parse_text(reader, parse);
	if (!is_whole || !is_between_values(reader)) {
		feed(state, parse, lines);
		return;
	}
	parse->line += count_lines(span_of_buffer(&reader->text));
	buffer_cut(&reader->text, 0);
	records_append(&reader->records, parse, more, parse->line);
	parse->line += count_lines(lines);
}

static const LineScanner scanner = {.large_bytes = LARGE_IF_SLOW,
                                    .plan_size = sizeof(char),
                                    .piece_size = sizeof(ScannedJson),
                                    .plan = plan_scan,
                                    .scan = scan,
                                    .take = take,
                                    .release = release};

const Format json_format = {.name = "json",
                            .kind = KIND_TABLE,
                            .feeds = FEED_TEXT,
                            .state_size = sizeof(JsonReader),
                            .bid = bid,
                            .feed = feed,
                            .finish = finish,
                            .release = release,
                            .scanner = &scanner};
