/* honggfuzz --statsfile. */
#include "importers/format/row_log.h"

static const Dialect dialect = {.signature = "last_cov_update",
                                .time = "unix_time",
                                .executions = "total_exec",
                                .edges = "edge_cov",
                                .blocks = "block_cov",
                                .corpus = "corpus_count",
                                .crashes = "unique_crashes",
                                .only_at_finds = true};

static Bid bid(const Preview *preview)
{
	return row_log_bid(&dialect, preview);
}

static void start(void *state, Parse *parse, Span head)
{
	(void)parse;
	row_log_start(state, &dialect, head);
}

const Format honggfuzz_format = {.name = "honggfuzz",
                                 .kind = KIND_TRIAL,
                                 .feeds = FEED_LINES,
                                 .grows = true,
                                 .state_size = sizeof(RowLog),
                                 .bid = bid,
                                 .start = start,
                                 .feed = row_log_feed,
                                 .finish = row_log_finish,
                                 .release = row_log_release,
                                 .scanner = &row_log_scanner};
