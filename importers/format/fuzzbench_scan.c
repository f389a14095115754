#include "importers/format/fuzzbench_scan.h"

#include "importers/format/byte_mask.h"

#include <math.h>

enum { MOST_ROW_BYTES = 8 * MASK_BYTES, NAME_COUNT = 4 };

typedef struct Line {
	const char *at;
	size_t length, cells;
	uint16_t starts[MOST_ROW_BYTES + 2];
} Line;

/* False if its end is out of reach. */
static bool split_line(Line *line, size_t reach, char delimiter)
{
	size_t cells = 1;
	for (size_t from = 0; from + MASK_BYTES <= reach; from += MASK_BYTES) {
		const char *at = line->at + from;
		uint64_t newlines = byte_mask(at, '\n'), within = newlines ^ (newlines - 1);
		for (uint64_t ends = byte_mask(at, delimiter) & within; ends; ends &= ends - 1)
			line->starts[cells++] = (uint16_t)(from + (size_t)__builtin_ctzll(ends) + 1);
		if (newlines) {
			line->length = from + (size_t)__builtin_ctzll(newlines);
			line->cells = cells;
			line->starts[cells] = (uint16_t)(line->length + !(line->length && line->at[line->length - 1] == '\r'));
			return true;
		}
	}
	return false;
}

static inline Span cell_of(const Line *line, int column)
{
	if (column < 0)
		return (Span){"", 0};
	return (Span){line->at + line->starts[column], (size_t)(line->starts[column + 1] - line->starts[column] - 1)};
}

/* pandas writes 12.0 in a column that has empty cells. */
static inline bool read_count(Span cell, double *count)
{
	size_t digits = cell.length;
	if (digits > 2 && cell.at[digits - 2] == '.' && cell.at[digits - 1] == '0')
		digits -= 2;
	if (digits > 15)
		return false;
	int64_t value = 0;
	for (size_t i = 0; i < digits; i++) {
		if (!is_digit(cell.at[i]))
			return false;
		value = value * 10 + (cell.at[i] - '0');
	}
	*count = digits ? (double)value : NAN;
	return true;
}

/* Names are short, so a call of memcmp costs more than the comparison. */
static inline bool same_name(Span a, Span b)
{
	if (a.length != b.length)
		return false;
	size_t i = 0;
	for (; i + sizeof(uint64_t) <= a.length; i += sizeof(uint64_t))
		if (memcmp(a.at + i, b.at + i, sizeof(uint64_t)) != 0)
			return false;
	for (; i < a.length; i++)
		if (a.at[i] != b.at[i])
			return false;
	return true;
}

static bool read_row(const SnapshotShape *shape, const Line *line, Span names[NAME_COUNT], SnapshotRow *row)
{
	static const FuzzbenchColumn named[NAME_COUNT] = {TRIAL_ID, FUZZER, BENCHMARK, EXPERIMENT};
	const int *column = shape->column;
	if (line->cells != (size_t)shape->width || cell_of(line, column[CRASH_KEY]).length ||
	    !read_count(cell_of(line, column[TIME]), &row->time_s) || isnan(row->time_s) ||
	    !read_count(cell_of(line, column[EDGES]), &row->edges) || !read_count(cell_of(line, column[BUGS]), &row->bugs))
		return false;
	row->same_trial = true;
#pragma GCC unroll 4
	for (size_t i = 0; i < NAME_COUNT; i++) {
		Span name = cell_of(line, column[named[i]]);
		row->same_trial = row->same_trial && same_name(name, names[i]);
		names[i] = name;
	}
	return true;
}

/* The length if there is none. */
static size_t place_of(Span text, size_t from, char byte)
{
	const char *at = from < text.length ? memchr(text.at + from, byte, text.length - from) : NULL;
	return at ? (size_t)(at - text.at) : text.length;
}

void scan_snapshots(const SnapshotShape *shape, Span lines, Buffer *rows)
{
	Line line = {0};
	Span names[NAME_COUNT] = {{"", 0}, {"", 0}, {"", 0}, {"", 0}};
	buffer_cut(rows, 0);
	lines.length = place_of(lines, 0, 0);
	size_t quote = place_of(lines, 0, '"');
	for (size_t start = 0; start < lines.length;) {
		line.at = lines.at + start;
		if (!split_line(&line, MIN(lines.length - start, MOST_ROW_BYTES), (char)shape->delimiter)) {
			start = place_of(lines, start, '\n') + 1;
			continue;
		}
		SnapshotRow row = {.start = (uint32_t)start, .end = (uint32_t)(start + line.length + 1)};
		if (quote < start)
			quote = place_of(lines, start, '"');
		if (quote >= row.end && read_row(shape, &line, names, &row))
			buffer_append(rows, &row, sizeof row);
		start = row.end;
	}
}
