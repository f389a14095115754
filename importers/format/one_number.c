/* With --value, each file holds one result. */
#include "importers/format/small_file.h"
#include "importers/grid/fields.h"

static Bid bid(const Preview *preview)
{
	return preview->settings->value_role == VALUE_NONE ? BID_NONE : BID_CERTAIN;
}

static void start(void *state, Parse *parse, Span head)
{
	(void)state;
	if (head.length > 4096)
		error_set(&parse->refusal, "the file holds more than one number");
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	Span text = span_of_buffer(state);
	while (text.length && (unsigned char)text.at[text.length - 1] <= ' ')
		text.length--;
	while (text.length && (unsigned char)text.at[0] <= ' ')
		text = span_after(text, 1);
	Decimal decimal = parse->settings->decimal;
	double value = grouped_number(
	    text, decimal == DECIMAL_COMMA || (decimal == DECIMAL_AUTO && number_shape(text) == SHAPE_COMMA) ? ',' : '.');
	Record record = {0};
	if (parse->settings->value_role == VALUE_TIME &&
	    (!text.length || known(known_or(value, field_duration(text, 1))))) {
		BugLog log = {0};
		bug_log_add(output->arena, &log,
		            (BugEvent){FIRST_CRASH, NAN, text.length ? known_or(value, field_duration(text, 1)) : INFINITY});
		record.bugs = OUTPUT_KEEP(output, log);
	} else if (known(value)) {
		Totals totals = totals_unknown();
		totals.value[QUANTITY_COVERAGE] = value;
		record.totals = OUTPUT_KEEP(output, totals);
		record.unit = UNIT_EDGES;
	} else {
		record.problem = text.length ? "the file holds something other than one number" : "the file is empty";
	}
	VEC_PUSH(output->arena, output->records, record);
}

const Format one_number_format = {.name = "one-number",
                                  .kind = KIND_TRIAL,
                                  .feeds = FEED_TEXT,
                                  .state_size = sizeof(Buffer),
                                  .bid = bid,
                                  .start = start,
                                  .feed = small_file_feed,
                                  .finish = finish,
                                  .release = small_file_release};
