/* llvm-cov export. Its totals come last, so only the end of what may be a huge file is kept. */
#include "importers/format/report.h"
#include "importers/format/small_file.h"

#include <jansson.h>

enum { KEPT_BYTES = 16 << 10 };

static Bid bid(const Preview *preview)
{
	Span head = preview->head;
	bool begins = span_starts(span_trim(head), "{") && span_find((Span){head.at, MIN(head.length, 200)}, "\"data\"");
	return begins && (span_find(head, "llvm.coverage.json.export") ||
	                  (span_find(head, "\"files\"") &&
	                   (span_find(head, "\"filename\"") || span_find(head, "\"branches\""))))
	           ? BID_CERTAIN
	           : BID_NONE;
}

static void feed(void *state, Parse *parse, Span bytes)
{
	(void)parse;
	Buffer *end = state;
	buffer_append(end, bytes.at, bytes.length);
	if (end->length < 2 * (size_t)KEPT_BYTES)
		return;
	memmove(end->bytes, end->bytes + end->length - KEPT_BYTES, KEPT_BYTES);
	buffer_cut(end, KEPT_BYTES);
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	const char *key = span_find(span_of_buffer(state), "\"totals\""), *brace = key ? strchr(key, '{') : NULL;
	json_t *totals = brace ? json_loads(brace, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
	ReportSums sums;
	for (Counted kind = 0; kind < COUNTED_KINDS; kind++) {
		const json_t *counts = json_object_get(totals, counted_unit(kind)),
		             *covered = json_object_get(counts, "covered");
		sums.covered[kind] = json_is_number(covered) ? json_number_value(covered) : NAN;
		sums.found[kind] = json_number_value(json_object_get(counts, "count"));
	}
	json_decref(totals);
	output_report(output, parse, &sums);
}

const Format llvm_cov_format = {.name = "llvm-cov",
                                .kind = KIND_REPORT,
                                .feeds = FEED_TEXT,
                                .state_size = sizeof(Buffer),
                                .bid = bid,
                                .feed = feed,
                                .finish = finish,
                                .release = small_file_release};
