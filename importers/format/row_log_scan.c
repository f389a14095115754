/* The plain rows of a large log, scanned ahead in the shape of the rows before them. */
#include "importers/format/row_log.h"

/* Consecutive plain rows, and where their text lies. */
typedef struct PlainRows {
	size_t start, end, count;
} PlainRows;

typedef struct ScannedRows {
	VEC(WholeRow) rows;
	VEC(PlainRows) stretches;
} ScannedRows;

static bool plan_scan(const void *state, void *shape)
{
	*(RowShape *)shape = ((const RowLog *)state)->shape;
	return row_log_can_scan(state);
}

static void scan(const void *shape, Span lines, void *memory)
{
	ScannedRows *piece = memory;
	piece->rows.count = piece->stretches.count = 0;
	for (Span rest = lines, other; rest.length;) {
		while (piece->rows.capacity < piece->rows.count + ROWS_PER_SCAN)
			piece->rows.at = vec_grow(NULL, piece->rows.at, &piece->rows.capacity, sizeof(WholeRow));
		size_t start = lines.length - rest.length;
		size_t count = scan_rows(shape, &rest, piece->rows.at + piece->rows.count, ROWS_PER_SCAN);
		piece->rows.count += count;
		if (count)
			VEC_PUSH(NULL, piece->stretches, (PlainRows){start, lines.length - rest.length, count});
		if (count < ROWS_PER_SCAN)
			span_next(&rest, '\n', &other);
	}
}

static bool shapes_equal(const RowShape *a, const RowShape *b)
{
	return a->fields == b->fields && a->has_percent == b->has_percent &&
	       !memcmp(a->column, b->column, sizeof a->column);
}

static void take(void *state, Parse *parse, const void *shape, Span lines, const void *memory)
{
	RowLog *log = state;
	const ScannedRows *piece = memory;
	const WholeRow *rows = piece->rows.at;
	size_t taken = 0;
	VEC_EACH (plain, piece->stretches) {
		row_log_feed(log, parse, (Span){lines.at + taken, plain->start - taken});
		taken = plain->start;
		/* A header may have come again, with other columns. */
		if (shapes_equal(&log->shape, shape)) {
			row_log_add_rows(log, parse, rows, plain->count);
			taken = plain->end;
		}
		rows += plain->count;
	}
	row_log_feed(log, parse, span_after(lines, taken));
}

static void release(void *memory)
{
	free(((ScannedRows *)memory)->rows.at);
	free(((ScannedRows *)memory)->stretches.at);
}

const LineScanner row_log_scanner = {.large_bytes = LARGE_IF_FAST,
                                     .plan_size = sizeof(RowShape),
                                     .piece_size = sizeof(ScannedRows),
                                     .plan = plan_scan,
                                     .scan = scan,
                                     .take = take,
                                     .release = release};
