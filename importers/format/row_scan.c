#include "importers/format/row_scan.h"

/* -1 unless these are 1 to 15 digits. */
static inline int64_t digits_value(const char *at, size_t length)
{
	int64_t value = 0;
	if (length < 1 || length > 15)
		return -1;
	for (size_t i = 0; i < length; i++) {
		if (!is_digit(at[i]))
			return -1;
		value = value * 10 + (at[i] - '0');
	}
	return value;
}

static inline int64_t percent_value(const char *at, size_t length)
{
	if (length < 5 || at[length - 1] != '%' || at[length - 4] != '.')
		return -1;
	int64_t whole = digits_value(at, length - 4), part = digits_value(at + length - 3, 2);
	return (whole | part) < 0 ? -1 : whole * 100 + part;
}

size_t scan_rows_portably(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	for (size_t count = 0; count < most; count++) {
		size_t starts[SCAN_MOST_ROW_BYTES + 2], fields = 1, length = 0, limit = MIN(lines->length, SCAN_MOST_ROW_BYTES);
		const char *row = lines->at;
		starts[0] = 0;
		for (; length < limit && row[length] != '\n'; length++) {
			char byte = row[length];
			if (!is_digit(byte) && byte != ',' && byte != ' ' && byte != '.' && byte != '%')
				return count;
			starts[fields] = length + 1;
			fields += byte == ',';
		}
		if (length == limit || fields != shape->fields)
			return count;
		starts[fields] = length + 1;
		for (unsigned i = 0; i < shape->wanted; i++) {
			size_t start = starts[shape->column[i]], end = starts[shape->column[i] + 1] - 1;
			start += row[start] == ' ';
			rows[count].value[i] =
			    i == shape->percent ? percent_value(row + start, end - start) : digits_value(row + start, end - start);
			if (rows[count].value[i] < 0)
				return count;
		}
		*lines = span_after(*lines, length + 1);
	}
	return most;
}

#if defined(__x86_64__)
#include <immintrin.h>
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* A bit for each of 64 bytes. */
typedef struct ByteMasks {
	uint64_t newlines, commas, foreign;
} ByteMasks;

WITH_AVX2 static inline ByteMasks classify_half(const char *at)
{
	/* A byte is allowed when the entries of its two nibbles share a bit: 1 for 0x0_, 2 for 0x2_, 4 for 0x3_. */
	const __m256i by_low = _mm256_broadcastsi128_si256(_mm_setr_epi8(6, 4, 4, 4, 4, 6, 4, 4, 4, 4, 1, 0, 2, 0, 2, 0));
	const __m256i by_high = _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 0, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
	__m256i bytes = _mm256_loadu_si256((const __m256i *)at),
	        high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
	__m256i allowed = _mm256_and_si256(_mm256_shuffle_epi8(by_low, bytes), _mm256_shuffle_epi8(by_high, high));
	return (ByteMasks){(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\n'))),
	                   (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(','))),
	                   (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(allowed, _mm256_setzero_si256()))};
}

WITH_AVX2 static inline ByteMasks classify(const char *at)
{
	ByteMasks low = classify_half(at), high = classify_half(at + 32);
	return (ByteMasks){low.newlines | high.newlines << 32, low.commas | high.commas << 32,
	                   low.foreign | high.foreign << 32};
}

/* 1 to 8 digits in one word; `bad` collects the bits of whatever is not a digit. */
static inline uint64_t word_value(const char *at, size_t length, uint64_t *bad)
{
	uint64_t word;
	memcpy(&word, at, sizeof word);
	word = (word ^ 0x3030303030303030U) << (64 - 8 * length);
	*bad |= word & 0xf0f0f0f0f0f0f0f0U;
	word = (word * 2561) >> 8 & 0x00ff00ff00ff00ffU;
	word = (word * 6553601) >> 16 & 0x0000ffff0000ffffU;
	return (word * 42949672960001U) >> 32;
}

/* The ends of a row's fields. */
typedef struct FieldEnds {
	uint64_t low, high;
	unsigned in_low;
} FieldEnds;

WITH_AVX2 static inline size_t field_end(FieldEnds ends, unsigned field)
{
	size_t low = _tzcnt_u64(_pdep_u64(1ULL << field, ends.low)),
	       high = _tzcnt_u64(_pdep_u64((1ULL << field) >> ends.in_low, ends.high));
	return low + (high & (0 - (low >> 6)));
}

WITH_AVX2 static inline bool read_fields(const RowShape *shape, const char *row, FieldEnds ends, ScannedRow *result)
{
	uint64_t bad = 0;
	for (unsigned i = 0; i < shape->wanted; i++) {
		unsigned column = shape->column[i];
		size_t start = column ? field_end(ends, column - 1) + 1 : 0;
		start += row[start] == ' ';
		size_t length = field_end(ends, column) - start;
		if (i == shape->percent) {
			result->value[i] = percent_value(row + start, length);
			bad |= result->value[i] < 0;
		} else if (length - 1 < 8) {
			result->value[i] = (int64_t)word_value(row + start, length, &bad);
		} else if (length - 1 < 15) {
			result->value[i] = (int64_t)(word_value(row + start, length - 8, &bad) * 100000000 +
			                             word_value(row + start + length - 8, 8, &bad));
		} else {
			return false;
		}
	}
	return !bad;
}

WITH_AVX2 static size_t scan_rows_avx2(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	const char *row = lines->at, *end = row + lines->length;
	size_t count = 0;
	for (; count < most && end - row >= SCAN_MOST_ROW_BYTES + 8; count++) {
		ByteMasks low = classify(row), high = classify(row + 64);
		/* The bits up to the first newline, itself included. */
		uint64_t goes_on = 0 - (uint64_t)!low.newlines;
		uint64_t in_low = _blsmsk_u64(low.newlines), in_high = _blsmsk_u64(high.newlines) & goes_on;
		FieldEnds ends = {(low.commas | low.newlines) & in_low, (high.commas | high.newlines) & in_high, 0};
		ends.in_low = (unsigned)_mm_popcnt_u64(ends.low);
		if (!(low.newlines | high.newlines) || (low.foreign & in_low) || (high.foreign & in_high) ||
		    ends.in_low + (unsigned)_mm_popcnt_u64(ends.high) != shape->fields ||
		    !read_fields(shape, row, ends, &rows[count]))
			break;
		row += _mm_popcnt_u64(in_low) + _mm_popcnt_u64(in_high);
	}
	*lines = (Span){row, (size_t)(end - row)};
	return count + scan_rows_portably(shape, lines, rows + count, most - count);
}
#endif

RowScanner *best_row_scanner(void)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
		return scan_rows_avx2;
#endif
	return scan_rows_portably;
}
