/* Magma's captainrc, or the same settings as JSON: TIMEOUT is the length of each run. */
#include "importers/format/fields.h"
#include "importers/format/small_file.h"

static double timeout_in(Span text)
{
	double timeout_s = NAN;
	for (Span line; span_next(&text, '\n', &line);) {
		const char *at = span_find(line, "\"TIMEOUT\"");
		line = span_trim(line);
		if (!at && span_starts(line, "TIMEOUT="))
			at = line.at;
		if (!at)
			continue;
		Span value = span_after(line, (size_t)(at - line.at));
		while (value.length && !is_digit(value.at[0]))
			value = span_after(value, 1);
		size_t length = 0;
		while (length < value.length &&
		       (is_digit(value.at[length]) || is_letter(value.at[length]) || value.at[length] == '.'))
			length++;
		timeout_s = field_duration((Span){value.at, length}, 1);
	}
	return timeout_s;
}

static Bid bid(const Preview *preview)
{
	return (strstr(preview->name, "captainrc") || text_among(preview->name, "settings settings.json")) &&
	               timeout_in(preview->head) > 0
	           ? BID_CERTAIN
	           : BID_NONE;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)parse;
	(void)tail;
	Totals totals = totals_unknown();
	totals.duration_s = timeout_in(span_of_buffer(state));
	VEC_PUSH(output->arena, output->records, (Record){.totals = OUTPUT_KEEP(output, totals)});
}

const Format magma_settings_format = {"magma",           NULL, ROLE_SIDECAR, FEED_TEXT,       false,
                                      sizeof(Buffer),    bid,  NULL,         small_file_feed, finish,
                                      small_file_release};
