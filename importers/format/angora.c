/* angora.log, which has no header. Its map counts a branch once for each calling context, so it is unlike AFL's. */
#include "importers/format/row_log.h"
#include "importers/grid/fields.h"

#define HEADER "seconds, density, inputs, hangs, crashes\n"
enum { COLUMNS = 5 };

static const Dialect dialect = {.signature = "density",
                                .time = "seconds",
                                .percent = "density",
                                .percent_unit = "% of Angora's map",
                                .corpus = "inputs",
                                .crashes = "crashes"};

static Bid bid(const Preview *preview)
{
	Span rest = preview->head, line, field;
	if (!strstr(preview->name, "angora.log") || !span_next(&rest, '\n', &line))
		return BID_NONE;
	size_t count = 0;
	for (; span_next(&line, ',', &field); count++)
		if (!known(field_number(span_trim(field), '.')))
			return BID_NONE;
	return count == COLUMNS ? BID_CERTAIN : BID_NONE;
}

static void start(void *state, Parse *parse, Span head)
{
	(void)head;
	row_log_start(state, &dialect, span_of(HEADER));
	row_log_feed(state, parse, span_of(HEADER));
	parse->line--;
}

const Format angora_format = {.name = "angora",
                              .own_name = "angora.log",
                              .kind = KIND_PART,
                              .feeds = FEED_LINES,
                              .grows = true,
                              .state_size = sizeof(RowLog),
                              .bid = bid,
                              .start = start,
                              .feed = row_log_feed,
                              .finish = row_log_finish,
                              .release = row_log_release,
                              .scanner = &row_log_scanner};
