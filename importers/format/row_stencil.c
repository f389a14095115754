#include "importers/format/row_stencil.h"

#include "importers/format/byte_mask.h"

/* A field is read whole even where it starts at the end of the longest row. */
enum { BYTES_READ = SCAN_MOST_ROW_BYTES + 1 + STENCIL_WIDE, GIVES_ZERO = 0x80 };

bool stencil_cut(Stencil *stencil, const RowShape *shape, const Span fields[LOG_FIELD_COUNT])
{
	if (shape->column[LOG_TIME] != 0)
		return false;
	memset(stencil->lowest, 0, STENCIL_BYTES);
	memset(stencil->range, UINT8_MAX, STENCIL_BYTES);
	memset(stencil->order, GIVES_ZERO, STENCIL_BYTES);
	size_t start = 0;
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++) {
		size_t room = field < LOG_COVERAGE ? STENCIL_WIDE : STENCIL_NARROW, place = start + room;
		if (fields[field].length > room || (field != LOG_TIME && shape->column[field] == 0))
			return false;
		for (size_t i = fields[field].length; i-- > 0;) {
			char byte = fields[field].at[i];
			stencil->lowest[start + i] = (uint8_t)(is_digit(byte) ? '0' : byte);
			stencil->range[start + i] = is_digit(byte) ? 9 : 0;
			if (is_digit(byte))
				stencil->order[--place] = (uint8_t)((start + i) % STENCIL_WIDE);
		}
		start += room;
	}
	return true;
}

#if defined(__x86_64__)
#include <immintrin.h>
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

bool stencil_is_supported(void)
{
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

WITH_AVX2 static inline __m256i load(const void *bytes, int part)
{
	return _mm256_loadu_si256((const __m256i *)bytes + part);
}

WITH_AVX2 static inline __m256i equal_to(const char *row, int part, char byte)
{
	return _mm256_cmpeq_epi8(load(row, part), _mm256_set1_epi8(byte));
}

/* A bit for each such byte in one or two parts of 32 bytes. */
WITH_AVX2 static inline uint64_t bits_of(const char *at, int parts, char byte)
{
	uint64_t first = (uint32_t)_mm256_movemask_epi8(equal_to(at, 0, byte));
	return parts == 1 ? first : first | (uint64_t)(uint32_t)_mm256_movemask_epi8(equal_to(at, 1, byte)) << 32;
}

/* A row is taken as a head of 32 or 64 bytes, and a tail of 64 in which it ends. */
typedef struct Commas {
	const char *head, *tail;
	uint64_t in_head, in_tail, count_in_head;
} Commas;

/* `comma` has the bit of its number set. */
WITH_AVX2 static inline const char *field_after(Commas commas, uint64_t comma)
{
	uint64_t in_tail = comma >> commas.count_in_head;
	return in_tail ? commas.tail + _tzcnt_u64(_pdep_u64(in_tail, commas.in_tail)) + 1
	               : commas.head + _tzcnt_u64(_pdep_u64(comma, commas.in_head)) + 1;
}

WITH_AVX2 static inline __m256i four_times(const char *word)
{
	long long bytes;
	memcpy(&bytes, word, sizeof bytes);
	return _mm256_set1_epi64x(bytes);
}

WITH_AVX2 static inline __m256i fours_of(__m256i digits)
{
	return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x010a)), _mm256_set1_epi32(0x00010064));
}

/* `wide` and `narrow` are the two halves of the stencil's bytes. */
WITH_AVX2 static inline bool read_fields(const Stencil *stencil, __m256i wide, __m256i narrow, WholeRow *result)
{
	wide = _mm256_sub_epi8(wide, load(stencil->lowest, 0));
	narrow = _mm256_sub_epi8(narrow, load(stencil->lowest, 1));
	__m256i beyond = _mm256_or_si256(_mm256_subs_epu8(wide, load(stencil->range, 0)),
	                                 _mm256_subs_epu8(narrow, load(stencil->range, 1)));
	__m256i fours = _mm256_packus_epi32(fours_of(_mm256_shuffle_epi8(wide, load(stencil->order, 0))),
	                                    fours_of(_mm256_shuffle_epi8(narrow, load(stencil->order, 1))));
	/* In each half: the upper and the lower 8 digits of a wide value, then two counts. */
	__m256i eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(0x00012710));
	__m256i upper = _mm256_mul_epu32(eights, _mm256_setr_epi64x(100000000, 0, 100000000, 0));
	__m256i rest = _mm256_srlv_epi64(eights, _mm256_setr_epi64x(32, 0, 32, 0));
	_mm256_storeu_si256((__m256i *)result, _mm256_permute4x64_epi64(_mm256_add_epi64(upper, rest), 0xd8));
	return _mm256_testz_si256(beyond, beyond);
}

WITH_AVX2 __attribute__((always_inline)) static inline size_t
scan_with_head(int head_parts, const Stencil *stencil, const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	uint64_t comma[LOG_FIELD_COUNT], wanted_commas = shape->fields - 1;
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++)
		comma[field] = shape->column[field] > 0 ? 1ULL << (shape->column[field] - 1) : 0;
	const char *row = lines->at;
	WholeRow *result = rows;
	for (const WholeRow *end =
	         rows + MIN(most, (lines->length - BYTES_READ) / (sizeof(__m256i) * (size_t)head_parts + MASK_BYTES) + 1);
	     result < end; result++) {
		const char *tail = row + sizeof(__m256i) * (size_t)head_parts;
		uint64_t ends = bits_of(tail, 2, '\n'), tail_length = _tzcnt_u64(ends);
		Commas commas = {row, tail, bits_of(row, head_parts, ','), _bzhi_u64(bits_of(tail, 2, ','), tail_length), 0};
		commas.count_in_head = (uint64_t)_mm_popcnt_u64(commas.in_head);
		if (!ends || commas.count_in_head + (uint64_t)_mm_popcnt_u64(commas.in_tail) != wanted_commas ||
		    bits_of(row, head_parts, '\n') || !is_digit((tail + tail_length)[-1]))
			break;
		__m256i wide =
		    _mm256_loadu2_m128i((const __m128i *)field_after(commas, comma[LOG_EXECUTIONS]), (const __m128i *)row);
		__m256i narrow = _mm256_blend_epi32(four_times(field_after(commas, comma[LOG_COVERAGE])),
		                                    four_times(field_after(commas, comma[LOG_CORPUS])), 0x0c);
		narrow = _mm256_blend_epi32(narrow, four_times(field_after(commas, comma[LOG_CRASHES])), 0x30);
		if (!read_fields(stencil, wide, narrow, result))
			break;
		row = tail + tail_length + 1;
	}
	*lines = span_after(*lines, (size_t)(row - lines->at));
	return (size_t)(result - rows);
}

WITH_AVX2 size_t stencil_scan(const Stencil *stencil, const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	enum { LONGEST_WITH_SHORT_HEAD = 84 };
	size_t count = 0;
	for (size_t more = 1; more && lines->length >= BYTES_READ; count += more)
		more = memchr(lines->at, '\n', LONGEST_WITH_SHORT_HEAD)
		           ? scan_with_head(1, stencil, shape, lines, rows + count, most - count)
		           : scan_with_head(2, stencil, shape, lines, rows + count, most - count);
	return count;
}

#elif defined(WITH_NEON)

bool stencil_is_supported(void)
{
	return true;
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

/* The value of each 8 digits in one part of 16 bytes. Bytes that do not fit are marked in `beyond`. */
static inline uint64x2_t eights_of(const Stencil *stencil, size_t part, uint8x16_t bytes, uint8x16_t *beyond)
{
	size_t from = part * STENCIL_WIDE;
	bytes = vsubq_u8(bytes, vld1q_u8(stencil->lowest + from));
	*beyond = vorrq_u8(*beyond, vcgtq_u8(bytes, vld1q_u8(stencil->range + from)));
	uint8x16_t digits = vqtbl1q_u8(bytes, vld1q_u8(stencil->order + from));
	uint16x8_t twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(0x010a))));
	uint32x4_t fours = vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(0x00010064))));
	return vpaddlq_u32(vmulq_u32(fours, vreinterpretq_u32_u64(vdupq_n_u64(0x0000000100002710))));
}

static inline int64_t wide_value(uint64x2_t eights)
{
	return (int64_t)(vgetq_lane_u64(eights, 0) * 100000000 + vgetq_lane_u64(eights, 1));
}

static inline bool read_fields(const Stencil *stencil, const uint8_t *const at[LOG_FIELD_COUNT], WholeRow *result)
{
	uint8x16_t beyond = vdupq_n_u8(0);
	result->time = wide_value(eights_of(stencil, 0, vld1q_u8(at[LOG_TIME]), &beyond));
	result->executions = wide_value(eights_of(stencil, 1, vld1q_u8(at[LOG_EXECUTIONS]), &beyond));
	uint64x2_t two = eights_of(stencil, 2, vcombine_u8(vld1_u8(at[LOG_COVERAGE]), vld1_u8(at[LOG_CORPUS])), &beyond),
	           third = eights_of(stencil, 3, vld1q_u8(at[LOG_CRASHES]), &beyond);
	vst1q_u32(result->count, vcombine_u32(vmovn_u64(two), vmovn_u64(third)));
	return !vmaxvq_u8(beyond);
}

size_t stencil_scan(const Stencil *stencil, const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	uint8_t starts[SCAN_MOST_ROW_BYTES + 1] = {0};
	size_t count = 0;
	for (; count < most && lines->length >= BYTES_READ; count++) {
		const char *row = lines->at;
		size_t fields = find_starts(row, starts);
		if (!fields || fields != shape->fields)
			break;
		const uint8_t *at[LOG_FIELD_COUNT];
		for (LogField field = 0; field < LOG_FIELD_COUNT; field++)
			at[field] = (const uint8_t *)row + starts[MAX(shape->column[field], 0)];
		if (!read_fields(stencil, at, &rows[count]) || !is_digit(row[starts[fields] - 2]))
			break;
		*lines = (Span){row + starts[fields], lines->length - starts[fields]};
	}
	return count;
}

#else

bool stencil_is_supported(void)
{
	return false;
}

size_t stencil_scan(const Stencil *stencil, const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	(void)stencil, (void)shape, (void)lines, (void)rows, (void)most;
	return 0;
}

#endif
