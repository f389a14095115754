/* honggfuzz --statsfile. */
#include "importers/format/row_log.h"

static const Dialect dialect = {.signature = "last_cov_update",
                                .time = "unix_time",
                                .executions = "total_exec",
                                .edges = "edge_cov",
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
	(void)head;
	row_log_start(state, &dialect);
}

const Format honggfuzz_format = {"honggfuzz", NULL,  ROLE_TRIAL,   FEED_LINES,     true,           sizeof(RowLog),
                                 bid,         start, row_log_feed, row_log_finish, row_log_release};
