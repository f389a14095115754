/* Magma's captainrc, or the same settings as JSON: TIMEOUT is the length of each run. */
#include "importers/format/small_file.h"
#include "importers/grid/fields.h"

enum { MOST_EXPANSIONS = 8 };

static size_t length_of(Span text, bool letters, const char *others)
{
	size_t length = 0;
	while (length < text.length && (is_digit(text.at[length]) || (letters && is_letter(text.at[length])) ||
	                                (text.at[length] && strchr(others, text.at[length]))))
		length++;
	return length;
}

/* What is last assigned to the name, in Bash or in JSON, and the text before that line. Empty without any. */
static Span assigned(Span *text, Span name)
{
	Span value = {"", 0}, rest = *text;
	const char *end = text->at;
	for (Span line; span_next(&rest, '\n', &line);) {
		const char *start = line.at, *quoted = span_is(name, "TIMEOUT") ? span_find(line, "\"TIMEOUT\"") : NULL;
		line = span_trim(quoted ? span_after(line, (size_t)(quoted - line.at) + 1) : line);
		line = span_trim(span_after(line, span_starts(line, "export ") ? strlen("export") : 0));
		if (line.length <= name.length || memcmp(line.at, name.at, name.length) != 0 ||
		    line.at[name.length] != (quoted ? '"' : '='))
			continue;
		value = span_after(line, name.length + 1);
		end = start;
	}
	text->length = (size_t)(end - text->at);
	return value;
}

static double evaluate(Span before, Span value, int depth);

/* A number, a variable, or a sum in brackets. */
static double read_factor(Span before, Span *rest, int depth);

static double read_sum(Span before, Span *rest, int depth)
{
	double sum = 0, product = read_factor(before, rest, depth);
	while (known(product) && (*rest = span_trim(*rest)).length && rest->at[0] && strchr("+-*/", rest->at[0])) {
		char sign = rest->at[0];
		*rest = span_after(*rest, 1);
		double factor = read_factor(before, rest, depth);
		sum += sign == '+' || sign == '-' ? product : 0;
		product = sign == '*'   ? product * factor
		          : sign == '/' ? floor(product / factor)
		          : sign == '-' ? -factor
		                        : factor;
	}
	return sum + product;
}

static double read_factor(Span before, Span *rest, int depth)
{
	*rest = span_trim(*rest);
	if (span_starts(*rest, "(") && depth < MOST_EXPANSIONS) {
		*rest = span_after(*rest, 1);
		double sum = read_sum(before, rest, depth + 1);
		bool closed = span_starts(*rest, ")");
		*rest = span_after(*rest, 1);
		return closed ? sum : NAN;
	}
	*rest = span_after(*rest, span_starts(*rest, "${") ? 2 : span_starts(*rest, "$"));
	Span word = {rest->at, length_of(*rest, true, "_")};
	*rest = span_after(*rest, word.length + span_starts(span_after(*rest, word.length), "}"));
	if (!word.length || is_digit(word.at[0]))
		return field_number(word, '.');
	Span value = assigned(&before, word);
	if (!value.length && span_starts(*rest, ":-"))
		value = span_after(*rest, 2);
	return depth < MOST_EXPANSIONS ? evaluate(before, value, depth + 1) : NAN;
}

/* 24h, $((24*3600)), ${HOURS}h or ${TIMEOUT:-1d}, in seconds; unknown for any other Bash. */
static double evaluate(Span before, Span value, int depth)
{
	while (value.length && value.at[0] && strchr(" :\"'", value.at[0]))
		value = span_after(value, 1);
	if (!span_starts(value, "$"))
		return field_duration((Span){value.at, length_of(value, true, ".")}, 1);
	value = span_after(value, span_starts(value, "$(("));
	double number = read_factor(before, &value, depth),
	       unit_s = seconds_in_unit((Span){value.at, length_of(value, true, "")});
	return number * (unit_s > 0 ? unit_s : 1);
}

static double timeout_in(Span text)
{
	Span value = assigned(&text, span_of("TIMEOUT"));
	double timeout_s = evaluate(text, value, 0);
	return timeout_s > 0 && timeout_s < 1e10 ? timeout_s : NAN;
}

static Bid bid(const Preview *preview)
{
	return (strstr(preview->name, "captainrc") || text_among(preview->name, "settings settings.json")) &&
	               span_find(preview->head, "TIMEOUT")
	           ? BID_CERTAIN
	           : BID_NONE;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	Totals totals = totals_unknown();
	totals.duration_s = timeout_in(span_of_buffer(state));
	output->guessed = !known(totals.duration_s);
	if (output->guessed)
		error_set(&parse->refusal, "its TIMEOUT cannot be worked out; --hours gives the length of the runs");
	VEC_PUSH(output->arena, output->records, (Record){.totals = OUTPUT_KEEP(output, totals)});
}

const Format magma_settings_format = {.name = "magma",
                                      .kind = KIND_SIDECAR,
                                      .feeds = FEED_TEXT,
                                      .state_size = sizeof(Buffer),
                                      .bid = bid,
                                      .feed = small_file_feed,
                                      .finish = finish,
                                      .release = small_file_release};
