/* Finds a byte among 64 at once, with the vector instructions that every processor of its kind has. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { MASK_BYTES = 64 };

/* Bit i is set if at[i] is that byte. */
static inline uint64_t byte_mask_portably(const char *at, char byte)
{
	uint64_t mask = 0;
	for (int i = 0; i < MASK_BYTES; i++)
		mask |= (uint64_t)(at[i] == byte) << i;
	return mask;
}

#if defined(__SSE2__)
#include <emmintrin.h>

static inline uint64_t byte_mask(const char *at, char byte)
{
	uint64_t mask = 0;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		__m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)at + i), _mm_set1_epi8(byte));
		mask |= (uint64_t)(uint32_t)_mm_movemask_epi8(equal) << 16 * i;
	}
	return mask;
}

#elif defined(__AARCH64EL__) && defined(__ARM_NEON)
#include <arm_neon.h>

#define WITH_NEON 1

/* NEON has no movemask: each byte keeps its own bit, and neighbours are added three times. */
static inline uint64_t byte_mask(const char *at, char byte)
{
	const uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
	uint8x16_t equal[4];
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++, at += 16)
		equal[i] = vandq_u8(vceqq_u8(vld1q_u8((const uint8_t *)at), vdupq_n_u8((uint8_t)byte)), bits);
	uint8x16_t fours = vpaddq_u8(vpaddq_u8(equal[0], equal[1]), vpaddq_u8(equal[2], equal[3]));
	return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

#else

static inline uint64_t byte_mask(const char *at, char byte)
{
	return byte_mask_portably(at, byte);
}

#endif

/* The same where fewer than MASK_BYTES may be left. The byte must not be NUL. */
static inline uint64_t byte_mask_within(const char *at, size_t length, char byte)
{
	if (length >= MASK_BYTES)
		return byte_mask(at, byte);
	char padded[MASK_BYTES] = {0};
	memcpy(padded, at, length);
	return byte_mask(padded, byte);
}
