#include "importers/format/fuzzbench_scan.h"

#include "importers/format/byte_mask.h"
#include "importers/format/digits.h"

#include <math.h>

enum { MOST_ROW_BYTES = 8 * MASK_BYTES, NAME_COUNT = 4 };

typedef struct Line {
	const char *at;
	size_t reach; /* the bytes that may be read from there */
	size_t length, cells;
	uint16_t starts[MOST_ROW_BYTES + 2];
} Line;

/* From the start of cell `first` on, which must be known. False if the line's end is out of reach. */
static inline bool split_line(Line *line, size_t first, char delimiter)
{
	size_t cells = first + 1;
	for (size_t from = line->starts[first]; from + MASK_BYTES <= line->reach; from += MASK_BYTES) {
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
__attribute__((always_inline)) static inline bool read_count(const Line *line, int column, double *count)
{
	Span cell = cell_of(line, column);
	*count = NAN;
	if (!cell.length)
		return true;
	/* The cell's delimiter ends the digits. */
	Digits digits = leading_digits((Span){cell.at, line->reach - (size_t)(cell.at - line->at)});
	*count = (double)(int64_t)digits.value;
	return digits.count && digits.count <= 15 &&
	       (digits.count == cell.length ||
	        (digits.count + 2 == cell.length && !memcmp(cell.at + digits.count, ".0", 2)));
}

static inline bool read_numbers(const SnapshotShape *shape, const Line *line, SnapshotRow *row)
{
	const int *column = shape->column;
	return line->cells == (size_t)shape->width && !cell_of(line, column[CRASH_KEY]).length &&
	       read_count(line, column[TIME], &row->time_s) && !isnan(row->time_s) &&
	       read_count(line, column[EDGES], &row->edges) && read_count(line, column[BUGS], &row->bugs);
}

static const FuzzbenchColumn named[NAME_COUNT] = {TRIAL_ID, FUZZER, BENCHMARK, EXPERIMENT};

/* Whether they are the same as before. */
static bool take_names(const SnapshotShape *shape, const Line *line, Span names[NAME_COUNT])
{
	bool same = true;
	for (size_t i = 0; i < NAME_COUNT; i++) {
		Span name = cell_of(line, shape->column[named[i]]);
		same = same && name.length == names[i].length && !memcmp(name.at, names[i].at, name.length);
		names[i] = name;
	}
	return same;
}

/* FuzzBench puts all names before all numbers, so each row of a trial begins like the one before. */
typedef struct Stem {
	size_t first, end; /* its columns, without a first one such as pandas' index; both 0 in any other order */
	Span text;         /* of the last plain row, with the delimiter after it */
} Stem;

static Stem stem_of(const SnapshotShape *shape)
{
	static const FuzzbenchColumn varying[] = {TIME, EDGES, BUGS, CRASH_KEY};
	Stem stem = {.first = 1};
	EACH (name, named, NAME_COUNT) {
		stem.first &= shape->column[*name] != 0;
		stem.end = MAX(stem.end, (size_t)(shape->column[*name] + 1));
	}
	EACH (number, varying, COUNT_OF(varying))
		if (shape->column[*number] >= 0 && (size_t)shape->column[*number] < stem.end)
			return (Stem){0};
	return stem;
}

/* If so, the line's next cell is found. */
static inline bool begins_with_stem(Line *line, const Stem *stem, char delimiter)
{
	if (!stem->text.length || line->reach < MASK_BYTES)
		return false;
	size_t start = 0;
	if (stem->first) {
		uint64_t ends = byte_mask(line->at, delimiter), newlines = byte_mask(line->at, '\n');
		ends &= newlines ^ (newlines - 1);
		if (!ends)
			return false;
		start = (size_t)__builtin_ctzll(ends) + 1;
	}
	if (start + stem->text.length > line->reach || memcmp(line->at + start, stem->text.at, stem->text.length) != 0)
		return false;
	line->starts[stem->end] = (uint16_t)(start + stem->text.length);
	return true;
}

/* The length if there is none. */
static size_t place_of(Span text, size_t from, char byte)
{
	const char *at = from < text.length ? memchr(text.at + from, byte, text.length - from) : NULL;
	return at ? (size_t)(at - text.at) : text.length;
}

void scan_snapshots(const SnapshotShape *shape, Span lines, SnapshotRows *rows)
{
	Line line = {0};
	Span names[NAME_COUNT] = {{"", 0}, {"", 0}, {"", 0}, {"", 0}};
	Stem stem = stem_of(shape);
	char delimiter = (char)shape->delimiter;
	rows->count = 0;
	lines.length = place_of(lines, 0, 0);
	size_t quote = place_of(lines, 0, '"');
	for (size_t start = 0; start < lines.length;) {
		line.at = lines.at + start;
		line.reach = MIN(lines.length - start, MOST_ROW_BYTES);
		bool has_stem = begins_with_stem(&line, &stem, delimiter);
		if (!split_line(&line, has_stem ? stem.end : 0, delimiter)) {
			start = place_of(lines, start, '\n') + 1;
			continue;
		}
		SnapshotRow row = {.start = (uint32_t)start, .end = (uint32_t)(start + line.length + 1)};
		if (quote < start)
			quote = place_of(lines, start, '"');
		if (quote >= row.end && read_numbers(shape, &line, &row)) {
			row.same_trial = has_stem || take_names(shape, &line, names);
			if (!has_stem && stem.end)
				stem.text = (Span){line.at + line.starts[stem.first],
				                   (size_t)(line.starts[stem.end] - line.starts[stem.first])};
			VEC_PUSH(NULL, *rows, row);
		}
		start = row.end;
	}
}
