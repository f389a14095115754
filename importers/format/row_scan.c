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
	uint64_t commas, newlines, digits, spaces, foreign;
} ByteMasks;

WITH_AVX2 static inline uint64_t bits_of(__m256i matches, int quarter)
{
	return (uint64_t)(uint32_t)_mm256_movemask_epi8(matches) << 32 * (quarter % 2);
}

WITH_AVX2 static inline void classify(const char *row, int quarter, ByteMasks *masks)
{
	/* A byte is allowed when the entries of its two nibbles share a bit: 1 is a newline, 2 a comma, 4 a digit, 8 a
	 * space. */
	const __m256i by_low =
	    _mm256_broadcastsi128_si256(_mm_setr_epi8(12, 4, 4, 4, 4, 20, 4, 4, 4, 4, 1, 0, 2, 0, 16, 0));
	const __m256i by_high = _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 0, 26, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
	__m256i bytes = _mm256_loadu_si256((const __m256i *)row + quarter),
	        high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
	__m256i kinds = _mm256_and_si256(_mm256_shuffle_epi8(by_low, bytes), _mm256_shuffle_epi8(by_high, high));
	masks->newlines |= bits_of(_mm256_slli_epi16(kinds, 7), quarter);
	masks->commas |= bits_of(_mm256_slli_epi16(kinds, 6), quarter);
	masks->digits |= bits_of(_mm256_slli_epi16(kinds, 5), quarter);
	masks->spaces |= bits_of(_mm256_slli_epi16(kinds, 4), quarter);
	masks->foreign |= bits_of(_mm256_cmpeq_epi8(kinds, _mm256_setzero_si256()), quarter);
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

/* A bit for each field that is an optional space and digits: adding 1 at its start carries through to its end. */
WITH_AVX2 static inline uint64_t fields_of_digits(ByteMasks low, ByteMasks high, FieldEnds ends)
{
	unsigned long long low_starts = ends.low << 1 | 1, high_starts = ends.high << 1 | ends.low >> 63, low_landed,
	                   high_landed;
	unsigned char carry = _addcarry_u64(0, low_starts, low_starts & low.spaces, &low_starts);
	_addcarry_u64(carry, high_starts, high_starts & high.spaces, &high_starts);
	carry = _addcarry_u64(0, low_starts & low.digits, low.digits, &low_landed);
	_addcarry_u64(carry, high_starts & high.digits, high.digits, &high_landed);
	return _pext_u64(low_landed, ends.low) | _pext_u64(high_landed, ends.high) << (ends.in_low & 63);
}

static inline long long word_before(const char *end)
{
	long long word;
	memcpy(&word, end - sizeof word, sizeof word);
	return word;
}

/* Sets every byte of a word that lies before a set one. */
WITH_AVX2 static inline __m256i spread_back(__m256i marks)
{
	marks = _mm256_or_si256(marks, _mm256_srli_epi64(marks, 8));
	marks = _mm256_or_si256(marks, _mm256_srli_epi64(marks, 16));
	return _mm256_or_si256(marks, _mm256_srli_epi64(marks, 32));
}

/* Each four bytes as a number of four digits, without the bytes that `other` marks. */
WITH_AVX2 static inline __m256i fours_of(__m256i bytes, __m256i other)
{
	__m256i digits = _mm256_andnot_si256(other, _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
	return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x010a)), _mm256_set1_epi32(0x00010064));
}

/* Only the first two values, the time and the executions, may have more than 7 digits here. */
WITH_AVX2 static inline bool read_fields(const uint64_t field[SCAN_WANTED], const char *row, FieldEnds ends,
                                         ScannedRow *result)
{
	const __m256i zero_digit = _mm256_set1_epi8('0');
	__m256i wide = _mm256_loadu2_m128i((const __m128i *)(row + field_end(ends, field[1]) - 16),
	                                   (const __m128i *)(row + field_end(ends, field[0]) - 16));
	__m256i narrow =
	    _mm256_setr_epi64x(word_before(row + field_end(ends, field[2])), word_before(row + field_end(ends, field[4])),
	                       word_before(row + field_end(ends, field[3])), 0);
	__m256i wide_other = spread_back(_mm256_cmpgt_epi8(zero_digit, wide)),
	        narrow_other = spread_back(_mm256_cmpgt_epi8(zero_digit, narrow));
	wide_other = _mm256_or_si256(
	    wide_other,
	    _mm256_shuffle_epi8(wide_other, _mm256_setr_epi64x(0x0808080808080808, -1, 0x0808080808080808, -1)));
	/* In each half: the upper and the lower 8 digits of a wide value, then two narrow values. */
	__m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(fours_of(wide, wide_other), fours_of(narrow, narrow_other)),
	                                   _mm256_set1_epi32(0x00012710));
	__m256i upper = _mm256_mul_epu32(eights, _mm256_setr_epi64x(100000000, 1, 100000000, 1));
	__m256i lower = _mm256_srlv_epi64(eights, _mm256_setr_epi64x(32, 64, 32, 64));
	_mm256_storeu_si256((__m256i *)result->value, _mm256_permute4x64_epi64(_mm256_add_epi64(upper, lower), 0xd8));
	result->value[4] = _mm256_extract_epi32(eights, 3);
	/* A value that fills its bytes may go on before them. */
	return !(~(uint32_t)_mm256_movemask_epi8(wide_other) & 0x00010001) &&
	       !(~(uint32_t)_mm256_movemask_epi8(narrow_other) & 0x00010101);
}

/* It reads up to 16 bytes before a field's end, and 128 from a row's start. */
WITH_AVX2 static size_t scan_inner_rows(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
{
	uint64_t field[SCAN_WANTED], of_digits = 0;
	for (unsigned i = 0; i < SCAN_WANTED; i++) {
		field[i] = 1ULL << shape->column[i];
		of_digits |= i == shape->percent ? 0 : field[i];
	}
	const char *row = lines->at, *end = row + lines->length;
	size_t count = 0;
	for (; count < most && end - row >= SCAN_MOST_ROW_BYTES; count++) {
		ByteMasks low = {0}, high = {0};
		classify(row, 0, &low);
		classify(row, 1, &low);
		if (!low.newlines)
			classify(row, 2, &high);
		if (!(low.newlines | high.newlines))
			classify(row, 3, &high);
		/* The bits up to the first newline, itself included. */
		uint64_t in_low = _blsmsk_u64(low.newlines), in_high = _blsmsk_u64(high.newlines);
		FieldEnds ends = {(low.commas | low.newlines) & in_low, (high.commas | high.newlines) & in_high, 0};
		ends.in_low = (unsigned)_mm_popcnt_u64(ends.low);
		if (!(low.newlines | high.newlines) || (low.foreign & in_low) | (high.foreign & in_high) ||
		    ends.in_low + (unsigned)_mm_popcnt_u64(ends.high) != shape->fields ||
		    (fields_of_digits(low, high, ends) & of_digits) != of_digits ||
		    !read_fields(field, row, ends, &rows[count]))
			break;
		if (shape->percent < SCAN_WANTED) {
			uint64_t percent = field[shape->percent];
			size_t start = percent > 1 ? field_end(ends, percent >> 1) + 1 : 0;
			start += row[start] == ' ';
			if ((rows[count].value[shape->percent] = percent_value(row + start, field_end(ends, percent) - start)) < 0)
				break;
		}
		row += 1 + (low.newlines ? _tzcnt_u64(low.newlines) : 64 + _tzcnt_u64(high.newlines));
	}
	*lines = (Span){row, (size_t)(end - row)};
	return count;
}

/* The portable scanner takes the rows at both edges, and decides about any that the fast one passes on. */
static size_t scan_rows_avx2(const RowShape *shape, Span *lines, ScannedRow *rows, size_t most)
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
		return scan_rows_avx2;
#endif
	return scan_rows_portably;
}
