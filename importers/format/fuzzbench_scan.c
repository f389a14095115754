#include "importers/format/fuzzbench_scan.h"

#include "importers/format/byte_mask.h"

#include <math.h>

enum { MOST_ROW_BYTES = 8 * MASK_BYTES, NAME_COUNT = 4 };

typedef struct Line {
	const char *at;
	size_t length, cells;
	uint16_t starts[MOST_ROW_BYTES + 2];
} Line;

/* False if it has a quote or a NUL, or if its end is out of reach. */
static bool split_line(Line *line, size_t reach, char delimiter)
{
	size_t cells = 1;
	for (size_t from = 0; from + MASK_BYTES <= reach; from += MASK_BYTES) {
		const char *at = line->at + from;
		uint64_t newlines = byte_mask(at, '\n'), within = newlines ^ (newlines - 1);
		if ((byte_mask(at, '"') | byte_mask(at, 0)) & within)
			return false;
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

static bool read_row(const SnapshotShape *shape, const Line *line, Span names[NAME_COUNT], SnapshotRow *row)
{
	static const FuzzbenchColumn named[NAME_COUNT] = {TRIAL_ID, FUZZER, BENCHMARK, EXPERIMENT};
	const int *column = shape->column;
	if (line->cells != (size_t)shape->width || cell_of(line, column[CRASH_KEY]).length ||
	    !read_count(cell_of(line, column[TIME]), &row->time_s) || isnan(row->time_s) ||
	    !read_count(cell_of(line, column[EDGES]), &row->edges) || !read_count(cell_of(line, column[BUGS]), &row->bugs))
		return false;
	row->same_trial = true;
	for (size_t i = 0; i < NAME_COUNT; i++) {
		Span name = cell_of(line, column[named[i]]);
		row->same_trial =
		    row->same_trial && name.length == names[i].length && !memcmp(name.at, names[i].at, name.length);
		names[i] = name;
	}
	return true;
}

void scan_snapshots(const SnapshotShape *shape, Span lines, Buffer *rows)
{
	Line line = {0};
	Span names[NAME_COUNT] = {{"", 0}, {"", 0}, {"", 0}, {"", 0}};
	buffer_cut(rows, 0);
	for (size_t start = 0; start < lines.length;) {
		line.at = lines.at + start;
		if (!split_line(&line, MIN(lines.length - start, MOST_ROW_BYTES), (char)shape->delimiter)) {
			const char *end = memchr(line.at, '\n', lines.length - start);
			start = end ? (size_t)(end - lines.at) + 1 : lines.length;
			continue;
		}
		SnapshotRow row = {.start = (uint32_t)start, .end = (uint32_t)(start + line.length + 1)};
		if (read_row(shape, &line, names, &row))
			buffer_append(rows, &row, sizeof row);
		start = row.end;
	}
}
