#include "importers/format/row_scan.h"

#include "importers/format/byte_mask.h"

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

/* That leaves comments, padding and trailing commas to the general parser. */
static inline bool has_plain_edges(const char *row, size_t length)
{
	return length < SCAN_MOST_ROW_BYTES && is_digit(row[0]) && is_digit(row[length - 1]);
}

size_t scan_rows_portably(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	for (size_t count = 0; count < most; count++) {
		size_t starts[SCAN_MOST_ROW_BYTES + 2], fields = 1, length = 0, limit = MIN(lines->length, SCAN_MOST_ROW_BYTES);
		const char *row = lines->at;
		starts[0] = 0;
		for (; length < limit && row[length] != '\n'; length++) {
			starts[fields] = length + 1;
			fields += row[length] == ',';
		}
		if (length == limit || fields != shape->fields || !has_plain_edges(row, length))
			return count;
		starts[fields] = length + 1;
		for (unsigned i = 0; i < SCAN_WANTED; i++) {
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
	uint64_t commas, newlines;
} ByteMasks;

WITH_AVX2 static inline __m256i equal_to(__m256i bytes, char byte)
{
	return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

WITH_AVX2 static inline void classify(const char *row, int quarter, ByteMasks *masks)
{
	__m256i bytes = _mm256_loadu_si256((const __m256i *)row + quarter);
	masks->commas |= (uint64_t)(uint32_t)_mm256_movemask_epi8(equal_to(bytes, ',')) << 32 * (quarter % 2);
	masks->newlines |= (uint64_t)(uint32_t)_mm256_movemask_epi8(equal_to(bytes, '\n')) << 32 * (quarter % 2);
}

typedef struct FieldEnds {
	uint64_t low, high;
	unsigned in_low;
} FieldEnds;

/* `field` has the one bit of the field's number set. */
WITH_AVX2 static inline size_t field_end(FieldEnds ends, uint64_t field)
{
	return field >> ends.in_low ? 64 + _tzcnt_u64(_pdep_u64(field >> ends.in_low, ends.high))
	                            : _tzcnt_u64(_pdep_u64(field, ends.low));
}

static inline long long word_before(const char *end)
{
	long long word;
	memcpy(&word, end - sizeof word, sizeof word);
	return word;
}

WITH_AVX2 static inline __m256i separators_in(__m256i bytes)
{
	return _mm256_or_si256(equal_to(bytes, ','), equal_to(bytes, '\n'));
}

/* Marks each word up to its last separator, and a space after that. `after` marks the bytes after a separator. */
WITH_AVX2 static inline __m256i before_values(__m256i bytes, __m256i separators, __m256i after)
{
	__m256i marks = _mm256_or_si256(separators, _mm256_and_si256(after, equal_to(bytes, ' ')));
	marks = _mm256_or_si256(marks, _mm256_srli_epi64(marks, 8));
	marks = _mm256_or_si256(marks, _mm256_srli_epi64(marks, 16));
	return _mm256_or_si256(marks, _mm256_srli_epi64(marks, 32));
}

/* The bytes of some values as digits, with 0 before each. `before` has a bit for each byte before a value. */
typedef struct Digits {
	__m256i of;
	uint32_t before;
} Digits;

WITH_AVX2 static inline Digits digits_of(__m256i bytes, __m256i before)
{
	return (Digits){_mm256_andnot_si256(before, _mm256_sub_epi8(bytes, _mm256_set1_epi8('0'))),
	                (uint32_t)_mm256_movemask_epi8(before)};
}

/* Two values, in 16 bytes each. */
WITH_AVX2 static inline Digits wide_digits(const char *first_end, const char *second_end)
{
	const __m256i second_word_to_first = _mm256_setr_epi64x(0x0808080808080808, -1, 0x0808080808080808, -1);
	__m256i bytes = _mm256_loadu2_m128i((const __m128i *)second_end - 1, (const __m128i *)first_end - 1);
	__m256i separators = separators_in(bytes),
	        before = before_values(bytes, separators, _mm256_bslli_epi128(separators, 1));
	return digits_of(bytes, _mm256_or_si256(before, _mm256_shuffle_epi8(before, second_word_to_first)));
}

/* Four values, in 8 bytes each. */
WITH_AVX2 static inline Digits narrow_digits(__m256i bytes)
{
	__m256i separators = separators_in(bytes);
	return digits_of(bytes, before_values(bytes, separators, _mm256_slli_epi64(separators, 8)));
}

WITH_AVX2 static inline __m256i fours_of(Digits digits)
{
	return _mm256_madd_epi16(_mm256_maddubs_epi16(digits.of, _mm256_set1_epi16(0x010a)), _mm256_set1_epi32(0x00010064));
}

/* Only the first two values, the time and the executions, may have more than 6 digits here. */
WITH_AVX2 static inline bool read_fields(const uint64_t field[SCAN_WANTED], const char *row, FieldEnds ends,
                                         ScannedRow *result)
{
	long long last = word_before(row + field_end(ends, field[4]));
	Digits wide = wide_digits(row + field_end(ends, field[0]), row + field_end(ends, field[1]));
	Digits narrow = narrow_digits(_mm256_setr_epi64x(word_before(row + field_end(ends, field[2])), last,
	                                                 word_before(row + field_end(ends, field[3])), last));
	/* In each half: the upper and the lower 8 digits of a wide value, then two narrow values. */
	__m256i eights =
	    _mm256_madd_epi16(_mm256_packus_epi32(fours_of(wide), fours_of(narrow)), _mm256_set1_epi32(0x00012710));
	__m256i upper = _mm256_mul_epu32(eights, _mm256_setr_epi64x(100000000, 1, 100000000, 1));
	__m256i lower = _mm256_srlv_epi64(eights, _mm256_setr_epi64x(32, 64, 32, 64));
	_mm256_storeu_si256((__m256i *)result->value, _mm256_permute4x64_epi64(_mm256_add_epi64(upper, lower), 0xd8));
	result->value[4] = _mm256_extract_epi32(eights, 3);
	/* Each value must start after its first byte and include its last. */
	__m256i over_nine = _mm256_subs_epu8(_mm256_max_epu8(wide.of, narrow.of), _mm256_set1_epi8(9));
	return _mm256_testz_si256(over_nine, over_nine) && (wide.before & 0x80018001) == 0x00010001 &&
	       (narrow.before & 0x81818181) == 0x01010101;
}

/* It reads up to 16 bytes before a field's end, and 128 from a row's start. */
WITH_AVX2 static size_t scan_inner_rows(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	uint64_t field[SCAN_WANTED], percent = shape->percent < SCAN_WANTED ? 1ULL << shape->column[shape->percent] : 0;
	/* A percentage is read apart, and its neighbour twice. */
	for (unsigned i = 0; i < SCAN_WANTED; i++)
		field[i] = 1ULL << shape->column[i == shape->percent ? (i + 1) % SCAN_WANTED : i];
	const char *row = lines->at, *end = row + lines->length;
	size_t count = 0, fields = shape->fields;
	for (; count < most && end - row >= SCAN_MOST_ROW_BYTES; count++) {
		ByteMasks low = {0}, high = {0};
		classify(row, 0, &low);
		classify(row, 1, &low);
		if (!low.newlines)
			classify(row, 2, &high);
		if (!(low.newlines | high.newlines))
			classify(row, 3, &high);
		size_t length = low.newlines ? _tzcnt_u64(low.newlines) : 64 + _tzcnt_u64(high.newlines);
		FieldEnds ends = {(low.commas | low.newlines) & _blsmsk_u64(low.newlines),
		                  (high.commas | high.newlines) & _blsmsk_u64(high.newlines), 0};
		ends.in_low = (unsigned)_mm_popcnt_u64(ends.low);
		if (!has_plain_edges(row, length) || ends.in_low + (size_t)_mm_popcnt_u64(ends.high) != fields ||
		    !read_fields(field, row, ends, &rows[count]))
			break;
		if (percent) {
			size_t start = percent > 1 ? field_end(ends, percent >> 1) + 1 : 0;
			start += row[start] == ' ';
			if ((rows[count].value[shape->percent] = percent_value(row + start, field_end(ends, percent) - start)) < 0)
				break;
		}
		row += length + 1;
	}
	*lines = (Span){row, (size_t)(end - row)};
	return count;
}

#elif defined(WITH_NEON)

/* The digits that end at `end`, of which there are 1 to 15; -1 if some are none. It reads 16 bytes before `end`. */
static inline int64_t digits_before(const char *end, size_t length)
{
	static const uint8_t distances[16] = {16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
	if (length < 1 || length > 15)
		return -1;
	uint8x16_t within = vcleq_u8(vld1q_u8(distances), vdupq_n_u8((uint8_t)length));
	uint8x16_t digits = vandq_u8(vsubq_u8(vld1q_u8((const uint8_t *)end - 16), vdupq_n_u8('0')), within);
	if (vmaxvq_u8(digits) > 9)
		return -1;
	uint16x8_t twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(0x010a))));
	uint32x4_t fours = vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(0x00010064))));
	uint64x2_t eights = vpaddlq_u32(vmulq_u32(fours, vreinterpretq_u32_u64(vdupq_n_u64(0x0000000100002710))));
	return (int64_t)(vgetq_lane_u64(eights, 0) * 100000000 + vgetq_lane_u64(eights, 1));
}

/* The number of fields, or 0 for a row without an end. The start after the last is one past the newline. */
static inline size_t find_starts(const char *row, uint8_t starts[SCAN_MOST_ROW_BYTES + 1])
{
	size_t fields = 0;
	for (size_t from = 0; from < SCAN_MOST_ROW_BYTES; from += MASK_BYTES) {
		uint64_t newlines = byte_mask(row + from, '\n');
		for (uint64_t ends = (byte_mask(row + from, ',') | newlines) & (newlines ^ (newlines - 1)); ends;
		     ends &= ends - 1)
			starts[++fields] = (uint8_t)(from + (size_t)__builtin_ctzll(ends) + 1);
		if (newlines)
			return fields;
	}
	return 0;
}

/* It reads up to 16 bytes before a field's end, and 128 from a row's start. */
static size_t scan_inner_rows(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	uint8_t starts[SCAN_MOST_ROW_BYTES + 1] = {0};
	size_t count = 0;
	for (; count < most && lines->length >= SCAN_MOST_ROW_BYTES; count++) {
		const char *row = lines->at;
		size_t fields = find_starts(row, starts);
		if (!fields || fields != shape->fields || !has_plain_edges(row, starts[fields] - 1U))
			break;
		int64_t signs = 0;
		for (unsigned i = 0; i < SCAN_WANTED; i++) {
			size_t start = starts[shape->column[i]], end = starts[shape->column[i] + 1] - 1U;
			start += row[start] == ' ';
			rows[count].value[i] =
			    i == shape->percent ? percent_value(row + start, end - start) : digits_before(row + end, end - start);
			signs |= rows[count].value[i];
		}
		if (signs < 0)
			break;
		*lines = (Span){row + starts[fields], lines->length - starts[fields]};
	}
	return count;
}

#endif

#if defined(__x86_64__) || defined(WITH_NEON)

/* The portable scanner takes the rows at both edges, and decides about any that the fast one passes on. */
static size_t scan_rows_with_vectors(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	const char *start = lines->at;
	size_t count = 0;
	while (count < most && scan_rows_portably(shape, lines, rows + count, 1)) {
		count++;
		if (lines->at - start >= 16)
			count += scan_inner_rows(shape, lines, rows + count, most - count);
	}
	return count;
}
#endif

RowScanner *best_row_scanner(void)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
		return scan_rows_with_vectors;
	return scan_rows_portably;
#elif defined(WITH_NEON)
	return scan_rows_with_vectors;
#else
	return scan_rows_portably;
#endif
}
