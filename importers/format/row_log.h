/* Logs of numeric rows under a header, as AFL and honggfuzz write them. Columns are found by name. */
#pragma once

#include "importers/format/format.h"
#include "importers/format/row_scan.h"
#include "importers/grid/line_scan.h"

/* Each field holds the names that a column may have, separated by spaces. */
typedef struct Dialect {
	const char *signature; /* one of these proves the dialect */
	const char *time, *executions, *edges, *percent, *corpus, *crashes;
	const char *more_executions; /* a second count that is added to the first */
	const char *blocks;          /* counts where the edges stay 0 */
	const char *map_size;        /* LibAFL alone has it in each row */
	Unit percent_unit;           /* where that is not of AFL's map */
	bool only_at_finds;
} Dialect;

Bid row_log_bid(const Dialect *dialect, const Preview *preview);
void row_log_start(void *state, const Dialect *dialect, Span head);
void row_log_feed(void *state, Parse *parse, Span lines);
void row_log_finish(void *state, Parse *parse, Span tail, Output *output);
void row_log_release(void *state);
extern const LineScanner row_log_scanner;

typedef struct RowLog {
	const Dialect *dialect;
	char delimiter;
	unsigned names;              /* in the header; 0 before it */
	int column[LOG_FIELD_COUNT]; /* -1 for none */
	int percent_column, more_executions, map_size_column;
	double map_size;
	Unit unit;
	bool counts_blocks, in_milliseconds;
	bool says_unix_time, in_percent, timed;
	double ticks_per_s, epoch_s;
	RowShape shape; /* of the last good row */

	TimelineBuilder builder;
} RowLog;

enum { ROWS_PER_SCAN = 768 };

static inline bool row_log_can_scan(const RowLog *log)
{
	return log->shape.fields && log->shape.fields <= SCAN_MOST_FIELDS;
}

/* The next lines, up to ROWS_PER_SCAN of them, as they were scanned in the log's shape. */
void row_log_add_rows(RowLog *log, Parse *parse, const WholeRow *rows, size_t count);
