/* plot_data of AFL, AFL++ and their forks. */
#include "importers/format/row_log.h"

static const Dialect dialect = {.signature = "cycles_done pending_favs",
                                .time = "relative_time unix_time",
                                .executions = "total_execs execs_done",
                                .edges = "edges_found",
                                .percent = "map_size",
                                .corpus = "corpus_count paths_total",
                                .crashes = "saved_crashes unique_crashes"};

static Bid bid(const Preview *preview)
{
	Bid by_content = row_log_bid(&dialect, preview);
	return by_content || preview->head.length || !strstr(preview->name, "plot_data") ? by_content : BID_PLAUSIBLE;
}

static void start(void *state, Parse *parse, Span head)
{
	(void)parse;
	(void)head;
	row_log_start(state, &dialect);
}

const Format afl_plot_format = {"afl", "plot_data", ROLE_PART,    FEED_LINES,     true,           sizeof(RowLog),
                                bid,   start,       row_log_feed, row_log_finish, row_log_release};
