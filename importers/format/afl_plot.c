/* plot_data of AFL, AFL++ and their forks, LibAFL and JQF. */
#include "importers/format/row_log.h"

static const Dialect dialect = {.signature = "cycles_done pending_favs",
                                .time = "relative_time unix_time",
                                .executions = "total_execs execs_done valid_inputs",
                                .more_executions = "invalid_inputs",
                                .map_size = "total_edges",
                                .edges = "edges_found all_covered_probes",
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
	row_log_start(state, &dialect, head);
}

const Format afl_plot_format = {.name = "afl",
                                .own_name = "plot_data",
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
